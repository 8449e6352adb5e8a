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
record LedgerChange(Provenance provenanceBefore, FileLedger after, JsonNode sourceState, String segment) {

    static LedgerChange of(
            String table, Optional<StoredTable> base, Optional<FileLoad> load, WriteOptions options, String stamp) {
        Provenance before = base.map(StoredTable::provenance).orElseGet(() -> Provenance.unknown(""));
        if (load.isEmpty()) {
            // A table that was emptied holds no file's rows, whatever is written to it next.
            boolean emptied = base.filter(stored -> stored.fileCount() == 0 && before.edited())
                    .isPresent();
            return new LedgerChange(before, emptied ? FileLedger.EMPTY : before.files(), before.sourceState(), stamp);
        }
        FileLoad files = load.get();
        if (options.afresh() || base.isEmpty()) {
            return new LedgerChange(before, FileLedger.of(files.after()), files.sourceState(), stamp);
        }
        Map<String, LoadedFile> current = base.get().loadedFiles();
        if (options.mode().strategy().conflicts(files, current)) {
            throw WriteFailures.conflict(table);
        }
        Map<String, LoadedFile> after = options.replaces() ? files.after() : files.onTopOf(current);
        return new LedgerChange(
                before,
                current.isEmpty() ? FileLedger.of(after) : before.files().changed(current, after),
                files.sourceState(),
                stamp);
    }

    Provenance recordedIn(Provenance provenance) {
        return provenance.withSource(needsSegment() ? FileLedger.inSegment(segment) : after, sourceState);
    }

    void save(CommitLog log) throws IOException {
        if (needsSegment()) {
            after.saveAsSegment(log, segment);
        }
    }

    private boolean needsSegment() {
        return !after.fitsInACommit();
    }
}
