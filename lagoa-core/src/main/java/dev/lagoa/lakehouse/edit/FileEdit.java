package dev.lagoa.lakehouse.edit;

import com.google.common.collect.Sets;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.Provenance;
import dev.lagoa.lakehouse.log.Revisions;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.log.TableChange;
import dev.lagoa.lakehouse.log.TableLayout;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.scan.FileRows;
import dev.lagoa.lakehouse.scan.TableCatalog;
import dev.lagoa.lakehouse.staging.Committer;
import dev.lagoa.lakehouse.staging.Rewrite;
import dev.lagoa.lakehouse.staging.Staging;
import dev.lagoa.lakehouse.staging.WriteFailures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.types.StructType;

/** The files that a statement takes out of one version of a table, and those that it puts in. */
public final class FileEdit {
    /** What a statement gives its user, and how the table's history describes it. */
    public record Outcome<T>(T result, TableChange.Operation operation) {}

    private final Staging staging;
    private final StoredTable table;
    private final List<DataFile> added = new ArrayList<>();
    private final List<DataFile> removed = new ArrayList<>();

    private TableLayout layout;

    private FileEdit(Staging staging, StoredTable table) {
        this.layout = table.layout();
        this.staging = staging;
        this.table = table;
    }

    /**
     * Runs a statement on the table's latest version and commits what it changes, if anything. When another writer comes
     * first it runs again, unless the table's columns or rules are no longer those that it was resolved for.
     */
    public static <T> T commit(
            TableCatalog catalog, StoredTable resolvedFor, Function<FileEdit, Outcome<T>> statement) {
        try (Staging staging = new Staging(catalog, resolvedFor.name())) {
            Committer committer = new Committer(catalog, staging);
            return committer.untilCommitted(base -> {
                StoredTable table = base.filter(now -> now.layout().equals(resolvedFor.layout()))
                        .orElseThrow(() -> WriteFailures.conflict(resolvedFor.name()));
                new TableRules(table).checkWritable();
                FileEdit edit = new FileEdit(staging, table);
                Outcome<T> outcome = statement.apply(edit);
                boolean done = !edit.changesTable()
                        || committer
                                .commit(base, edit.change(outcome.operation()))
                                .isPresent();
                return done ? Optional.of(outcome.result()) : Optional.empty();
            });
        }
    }

    public StoredTable table() {
        return table;
    }

    public void remove(Collection<DataFile> files) {
        removed.addAll(files);
    }

    /** Puts these rows, which have the table's columns and then their source, in place of the files that they came from. */
    public void rewrite(List<DataFile> files, Rows rows, boolean someAreUpdated) {
        Rows typed = staging.catalog()
                .queries()
                .conform(rows, table.layout().withSourceColumn().schema());
        // A file that names just one source would hide the marks of its updated rows.
        Set<String> sources =
                Sets.union(DataFile.sourcesOf(files), someAreUpdated ? Set.of(DataFile.NO_SOURCE) : Set.of());
        keep(new Rewrite(staging, table.layout()).write(typed.expecting(DataFile.rowsOf(files)), sources));
        remove(files);
    }

    /** Adds rows that have the table's columns, and gives their files. */
    public List<DataFile> add(Rows rows) {
        return keep(staging.write(staging.catalog().queries().conform(rows, table.schema()), table.layout(), Set.of()));
    }

    /** Adds columns after the others. No file has them, so they are null in every row. */
    public void addColumns(StructType columns) {
        Arrays.stream(columns.fields()).forEach(new TableRules(table)::checkNewColumn);
        layout = new TableLayout(TableSchemas.appended(table.name(), table.schema(), columns), layout.partitionBy());
    }

    private boolean changesTable() {
        return !added.isEmpty() || !removed.isEmpty() || !layout.equals(table.layout());
    }

    private List<DataFile> keep(List<DataFile> written) {
        new TableRules(table).check(new FileRows(staging.catalog(), table.layout(), written));
        added.addAll(written);
        return written;
    }

    private TableChange change(TableChange.Operation operation) {
        Provenance before = table.provenance();
        Provenance after = before.withSource(table.ledger(before), before.sourceState())
                .editedBy(staging.id(), staging.engine(), revisions(before.revisions(), operation));
        return new TableChange(operation, layout, added, removed, after);
    }

    /** Rows that are only added revise none, so a query that appends can still take just those. */
    private Revisions revisions(Revisions before, TableChange.Operation operation) {
        if (removed.isEmpty() && layout.equals(table.layout())) {
            return before;
        }
        return operation.overwrites() ? before.overwrittenBy(staging.id()) : before.updatedBy(staging.id());
    }
}
