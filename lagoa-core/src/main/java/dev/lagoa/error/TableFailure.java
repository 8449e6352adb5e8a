package dev.lagoa.error;

/** A failure of one table, so that a build may go on without it. */
public final class TableFailure extends LagoaException {
    private static final long serialVersionUID = 1L;

    private final String table;

    public TableFailure(String table, LagoaException failure) {
        super(failure.condition(), failure.detail(), failure.getCause());
        this.table = table;
    }

    public String table() {
        return table;
    }
}
