package dev.lagoa.lakehouse.write;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.LoadedFile;
import dev.lagoa.lakehouse.log.Revisions;
import dev.lagoa.lakehouse.log.TableChange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.collections4.ListUtils;

/** A write mode: how new rows and the stored table become the table's next files. By default the new files are added. */
interface WriteStrategy {
    /** The table's files after a write, and whether any stored row took new values. */
    record FilesAfter(List<DataFile> files, boolean updatesRows) {}

    /** Whether it matches new rows with stored ones, by a key. */
    default boolean needsKey() {
        return false;
    }

    default boolean takesCursor() {
        return false;
    }

    default boolean keepsRows() {
        return true;
    }

    /** Whether stored rows may take new values. */
    default boolean updatesRows() {
        return false;
    }

    /** Refuses new rows that are wrong whatever the table holds. */
    default void checkNewRows(StagedWrite write) {}

    /** Whether the source files that other writers have loaded meanwhile make this load wrong. */
    default boolean conflicts(LedgerUpdate load, Map<String, LoadedFile> loaded) {
        return false;
    }

    default FilesAfter filesAfter(WriteContext context) {
        return new FilesAfter(ListUtils.union(context.keptFiles(), context.newFiles()), false);
    }

    /** Refuses what {@link #filesAfter} would, on a table that only Delta's writer can change. */
    default void checkForDelta(WriteContext context) {}

    /** The rows that such a table would have, each followed by its source. */
    default Rows rowsAfter(WriteContext context) {
        return context.queries().union(context.keptRows(), context.newRows());
    }

    default void writeWithDelta(WriteContext context, DeltaWriterPlan delta) {
        delta.save(context.newRows());
    }

    default TableChange.Operation operation(WriteOptions options, long rows) {
        return TableChange.Operation.write(options.replaces(), rows);
    }

    /**
     * The table's revisions after a write that keeps none of its files, as a replace or a full refresh does.
     *
     * @param load the change to its source files; empty if it has none, or if something else has edited its rows
     */
    Revisions revisionsAfterOverwrite(Revisions before, Optional<LedgerUpdate> load, String stamp);
}
