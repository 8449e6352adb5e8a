package dev.lagoa.lakehouse.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.lakehouse.log.CommitLog;
import dev.lagoa.lakehouse.log.FileLedger;
import dev.lagoa.lakehouse.log.LoadedFile;
import dev.lagoa.lakehouse.log.Provenance;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.staging.WriteFailures;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * What a write does to its table's {@link FileLedger}.
 *
 * @param segment the name under which the ledger is saved, if it is too long for the commit
 */
record LedgerPlan(Provenance provenanceBefore, FileLedger after, JsonNode sourceState, String segment) {

    static LedgerPlan of(WriteContext write, String stamp) {
        Optional<StoredTable> base = write.base();
        Optional<LedgerUpdate> load = write.batch().load();
        WriteOptions options = write.options();
        Provenance before = base.map(StoredTable::provenance).orElseGet(() -> Provenance.unknown(""));
        if (load.isEmpty()) {
            FileLedger kept = base.map(stored -> stored.ledger(before)).orElse(FileLedger.EMPTY);
            return new LedgerPlan(before, kept, before.sourceState(), stamp);
        }
        LedgerUpdate files = load.get();
        if (options.afresh() || base.isEmpty()) {
            return new LedgerPlan(before, FileLedger.of(files.after()), files.sourceState(), stamp);
        }
        Map<String, LoadedFile> current = base.get().loadedFiles();
        if (options.mode().strategy().conflicts(files, current)) {
            throw WriteFailures.conflict(write.table());
        }
        Map<String, LoadedFile> after = options.replaces() ? files.after() : files.onTopOf(current);
        FileLedger ledger =
                current.isEmpty() ? FileLedger.of(after) : before.files().changed(current, after);
        return new LedgerPlan(before, ledger, files.sourceState(), stamp);
    }

    Provenance recordedIn(Provenance provenance) {
        return provenance.withSource(after.fitsInACommit() ? after : FileLedger.inSegment(segment), sourceState);
    }

    void save(CommitLog log) throws IOException {
        if (!after.fitsInACommit()) {
            after.saveAsSegment(log, segment);
        }
    }
}
