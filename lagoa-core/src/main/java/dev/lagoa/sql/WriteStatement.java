package dev.lagoa.sql;

import dev.lagoa.engine.Query;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.TableWrite;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StagedWrite;
import dev.lagoa.lakehouse.StoredTable;
import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.lakehouse.WriteOptions;
import java.util.List;
import java.util.function.Function;

/**
 * CREATE TABLE AS and INSERT, through the lakehouse's own writer.
 *
 * @param byDelta the same statement, for rows that only Delta's writer takes
 */
record WriteStatement(Lakehouse lakehouse, TableWrite write, Query query, long versionRead, Statement byDelta)
        implements Statement {
    private static final long ABSENT = -1;

    static WriteStatement of(Lakehouse lakehouse, TableWrite write, Query query, Statement byDelta) {
        return new WriteStatement(
                lakehouse,
                write,
                query,
                lakehouse.find(write.table()).map(StoredTable::version).orElse(ABSENT),
                byDelta);
    }

    /** Whether the lakehouse's writer honours all that a stored table asks of this write. */
    static boolean suits(TableWrite write, StoredTable table) {
        return table.isPlain()
                && !(write.kind() == TableWrite.Kind.CREATE_OR_REPLACE && table.hasCommentOrProperties());
    }

    @Override
    public Query.Route route() {
        return query.route();
    }

    @Override
    public <T> T read(Function<Rows, T> reader) {
        if (versionRead != ABSENT && write.kind() == TableWrite.Kind.CREATE) {
            throw new LagoaException(
                    "TABLE_OR_VIEW_ALREADY_EXISTS",
                    "Table '%s' already exists. Use CREATE OR REPLACE TABLE to replace it.".formatted(write.table()));
        }
        if (versionRead != ABSENT && write.kind() == TableWrite.Kind.CREATE_IF_ABSENT) {
            return reader.apply(Rows.none("lagoa"));
        }
        StagedWrite staged;
        try {
            staged = query.run(rows -> lakehouse.stage(write.table(), rows, options()));
        } catch (LagoaException failure) {
            // Such as an empty text, which Delta stores as null.
            if (failure.condition().equals("INVALID_PARTITION")) {
                return byDelta.read(reader);
            }
            throw failure;
        }
        try (staged) {
            return reader.apply(Rows.none(staged.commit().engine()));
        }
    }

    private WriteOptions options() {
        WriteOptions options =
                WriteOptions.of(write.kind() == TableWrite.Kind.APPEND ? WriteMode.APPEND : WriteMode.REPLACE);
        boolean blind = switch (write.kind()) {
            case CREATE, CREATE_IF_ABSENT -> false;
            case CREATE_OR_REPLACE, APPEND, OVERWRITE -> !write.readsItsTable();
        };
        if (write.kind() == TableWrite.Kind.CREATE_OR_REPLACE) {
            options = options.partitionedBy(List.of());
        }
        return blind ? options : options.expecting(versionRead);
    }
}
