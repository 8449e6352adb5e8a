package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.toSet;

import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** Gives a table the rows, columns and provenance of an earlier version, in a new commit that copies no data. */
record Restore(Lakehouse lakehouse, String table, long version) {
    static final String LEASE = "restore-";

    long run() throws IOException {
        try (Lease unused = Lease.take(lakehouse, LEASE + UUID.randomUUID());
                Staging staging = new Staging(lakehouse, table)) {
            Vacuum.refuseDuring(lakehouse, Vacuum.LEASE, "A vacuum");
            StoredTable past = past();
            Committer committer = new Committer(lakehouse, staging);
            return committer.untilCommitted(base -> {
                StoredTable current = base.orElseThrow(() -> WriteFailures.conflict(table));
                if (current.needsSparkWriter() || past.needsSparkWriter()) {
                    new SparkCommit(lakehouse, current).deltaTable().restoreToVersion(version);
                    return current.log().latest();
                }
                return committer.commit(
                        base,
                        new TableChange(
                                TableChange.Operation.restore(version),
                                past.layout(),
                                onlyIn(past, current),
                                onlyIn(current, past),
                                past.provenance()));
            });
        }
    }

    private StoredTable past() throws IOException {
        StoredTable current = lakehouse.require(table);
        if (!current.log().versions().contains(version)) {
            throw new LagoaException(
                    "VERSION_NOT_FOUND",
                    "Table '%s' has no version %s; its latest is %s. 'lagoa history %s' lists them."
                            .formatted(table, version, current.version(), table));
        }
        StoredTable past = lakehouse
                .read(table, current.location(), OptionalLong.of(version))
                .orElseThrow(() -> WriteFailures.conflict(table));
        for (DataFile file : past.dataFiles()) {
            if (!lakehouse.storage().exists(file.location())) {
                throw new LagoaException(
                        "VERSION_VACUUMED",
                        "Version %s of table '%s' cannot be restored, since a vacuum has removed its files. Choose a later one."
                                .formatted(version, table));
            }
        }
        return past;
    }

    private static List<DataFile> onlyIn(StoredTable one, StoredTable other) {
        Set<String> shared = other.dataFiles().stream().map(DataFile::path).collect(toSet());
        return one.dataFiles().stream()
                .filter(file -> !shared.contains(file.path()))
                .toList();
    }
}
