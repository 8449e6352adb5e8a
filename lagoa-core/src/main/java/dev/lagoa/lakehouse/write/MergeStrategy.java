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
    public boolean needsKey() {
        return true;
    }

    @Override
    public boolean takesCursor() {
        return true;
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
    public FilesAfter filesAfter(WriteContext context) {
        List<DataFile> kept = context.keptFiles();
        FilesAfter added = new FilesAfter(ListUtils.union(kept, context.newFiles()), false);
        if (hasNothingToMerge(context)) {
            return added;
        }
        Merge merge = mergeOf(context);
        List<DataFile> touched = kept.isEmpty() || merge.order().replays() ? kept : merge.touched(context.read(kept));
        if (touched.isEmpty()
                && context.batch().parts().size() == 1
                && merge.key().cursor().isEmpty()) {
            return added;
        }
        Rows stored = context.read(touched).withSources();
        merge.check(stored);
        Set<String> sources = DataFile.sourcesOf(ListUtils.union(touched, context.newFiles()));
        // To list every source would make each commit as long as the table's history.
        List<DataFile> merged = context.rewrite(
                merge.appliedTo(stored),
                sources.equals(Set.of(DataFile.NO_SOURCE)) ? sources : Set.of(DataFile.MANY_SOURCES));
        return new FilesAfter(
                ListUtils.union(ListUtils.removeAll(kept, Set.copyOf(touched)), merged), !touched.isEmpty());
    }

    @Override
    public void checkForDelta(WriteContext context) {
        if (!hasNothingToMerge(context)) {
            mergeOf(context).check(context.keptRows());
        }
    }

    @Override
    public Rows rowsAfter(WriteContext context) {
        return hasNothingToMerge(context)
                ? WriteStrategy.super.rowsAfter(context)
                : mergeOf(context).appliedTo(context.keptRows());
    }

    @Override
    public void writeWithDelta(WriteContext context, DeltaWriterPlan delta) {
        Rows rows = hasNothingToMerge(context)
                ? context.newRows()
                : mergeOf(context).merged(context.keptRows());
        if (context.options().replaces()) {
            delta.save(rows);
        } else {
            delta.merge(rows, context.options().key());
        }
    }

    @Override
    public TableChange.Operation operation(WriteOptions options, long rows) {
        return options.replaces()
                ? TableChange.Operation.write(true, rows)
                : TableChange.Operation.merge(options.key(), rows);
    }

    @Override
    public Revisions revisionsAfterOverwrite(Revisions before, Optional<LedgerUpdate> load, String stamp) {
        return before.updatedBy(stamp);
    }

    private static boolean hasNothingToMerge(WriteContext context) {
        return context.rows().files().isEmpty() && !context.batch().order().replays();
    }

    private static Merge mergeOf(WriteContext context) {
        StructType given = context.givenColumns();
        MergeKey key = MergeKey.of(
                context.table(), context.options(), given, context.layout().schema());
        return new Merge(
                context.queries(),
                key,
                context.newRows(),
                given,
                context.batch().order());
    }
}
