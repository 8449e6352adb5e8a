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

    boolean accepts(List<String> key, Optional<String> cursor);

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
    default boolean conflicts(FileLoad load, Map<String, LoadedFile> loaded) {
        return false;
    }

    default FilesAfter filesAfter(WriteContext write) {
        return new FilesAfter(ListUtils.union(write.keptFiles(), write.newFiles()), false);
    }

    /** Refuses what {@link #filesAfter} would, on a table that only Delta's writer can change. */
    default void checkForDelta(WriteContext write) {}

    /** The rows that such a table would have, each followed by its source. */
    default Rows rowsAfter(WriteContext write) {
        return write.queries().union(write.stored(), write.given());
    }

    default void writeWithDelta(WriteContext write, DeltaWriterPlan delta) {
        delta.save(write.given());
    }

    default TableChange.Operation operation(WriteOptions options, long rows) {
        return TableChange.Operation.write(options.replaces(), rows);
    }

    /**
     * What readers of an existing table are told when none of its files stay.
     *
     * @param load the source files behind the new rows, if only such files were behind the old
     */
    Revisions afterRewrite(Revisions before, Optional<FileLoad> load, String stamp);
}
