package dev.lagoa.lakehouse.write;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.Revisions;
import dev.lagoa.lakehouse.log.TableChange;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.types.StructType;

/** A stored row takes the values of the new row with its key, and the other new rows are added. */
final class MergeStrategy implements WriteStrategy {
    @Override
    public boolean accepts(List<String> key, Optional<String> cursor) {
        return !key.isEmpty();
    }

    @Override
    public boolean updatesRows() {
        return true;
    }

    @Override
    public void checkNewRows(StagedWrite write) {
        write.requireOneRowForEachKey();
    }

    /** Rewrites only the files that hold one of the new keys. */
    @Override
    public FilesAfter filesAfter(WriteContext write) {
        List<DataFile> kept = write.keptFiles();
        FilesAfter added = new FilesAfter(ListUtils.union(kept, write.newFiles()), false);
        if (hasNothingToMerge(write)) {
            return added;
        }
        Merge merge = mergeOf(write);
        List<DataFile> touched = kept.isEmpty() || merge.order().replays() ? kept : merge.touched(write.read(kept));
        if (touched.isEmpty()
                && write.batch().parts().size() == 1
                && merge.key().cursor().isEmpty()) {
            return added;
        }
        Rows stored = write.read(touched).withSources();
        merge.check(stored);
        Set<String> sources = DataFile.sourcesOf(ListUtils.union(touched, write.newFiles()));
        // To list every source would make each commit as long as the table's history.
        List<DataFile> merged = write.rewrite(
                merge.appliedTo(stored),
                sources.equals(Set.of(DataFile.NO_SOURCE)) ? sources : Set.of(DataFile.MANY_SOURCES));
        return new FilesAfter(
                ListUtils.union(ListUtils.removeAll(kept, Set.copyOf(touched)), merged), !touched.isEmpty());
    }

    @Override
    public void checkForDelta(WriteContext write) {
        if (!hasNothingToMerge(write)) {
            mergeOf(write).check(write.stored());
        }
    }

    @Override
    public Rows rowsAfter(WriteContext write) {
        return hasNothingToMerge(write)
                ? WriteStrategy.super.rowsAfter(write)
                : mergeOf(write).appliedTo(write.stored());
    }

    @Override
    public void writeWithDelta(WriteContext write, DeltaWriterPlan delta) {
        Rows rows = hasNothingToMerge(write) ? write.given() : mergeOf(write).merged(write.stored());
        if (write.options().replaces()) {
            delta.save(rows);
        } else {
            delta.merge(rows, write.options().key());
        }
    }

    @Override
    public TableChange.Operation operation(WriteOptions options, long rows) {
        return options.replaces()
                ? TableChange.Operation.write(true, rows)
                : TableChange.Operation.merge(options.key(), rows);
    }

    @Override
    public Revisions afterRewrite(Revisions before, Optional<FileLoad> load, String stamp) {
        return before.updatedBy(stamp);
    }

    private static boolean hasNothingToMerge(WriteContext write) {
        return write.rows().files().isEmpty() && !write.batch().order().replays();
    }

    private static Merge mergeOf(WriteContext write) {
        StructType given = write.givenColumns();
        MergeKey key = MergeKey.of(
                write.table(), write.options(), given, write.layout().schema());
        return new Merge(
                write.queries(), key, write.given(), given, write.batch().order());
    }
}
