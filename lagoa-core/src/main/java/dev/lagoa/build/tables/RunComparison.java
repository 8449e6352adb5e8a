package dev.lagoa.build.tables;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.scan.StoredRows;
import dev.lagoa.lakehouse.write.StagedWrite;
import java.util.Optional;

/**
 * An appending query's rows beside those that its table has.
 *
 * @param lastResult the rows that it gave last time, if they can be told from the others
 * @param given how many it gives now
 * @param shared how many of those are stored
 * @param kept how many of those it gave last time
 * @param before how many it gave then
 */
record RunComparison(
        Rows stored, Optional<Rows> lastResult, RowOverlap overlap, long given, long shared, long kept, long before) {
    static RunComparison of(StagedWrite result, StoredRows stored, Optional<AppendState> last, RowOverlap overlap) {
        Rows all = stored.all();
        Optional<Rows> lastResult = last.flatMap(state -> state.wholeResultIn(stored));
        long shared = overlap.count(result.given(), all);
        // With no record of the last run, as in format 1, it is taken to have given all that is stored.
        long before = last.map(AppendState::resultRows)
                .orElse(shared == result.rowCount() && shared > 0 ? shared : stored.count());
        long kept = lastResult
                .filter(unused -> before != stored.count())
                .map(rows -> overlap.count(result.given(), rows))
                .orElse(shared);
        return new RunComparison(all, lastResult, overlap, result.rowCount(), shared, kept, before);
    }

    boolean isUnchanged() {
        return kept == before && given == before;
    }
}
