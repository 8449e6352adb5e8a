package dev.lagoa.lakehouse.staging;

import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.log.TableChange;
import dev.lagoa.lakehouse.scan.TableCatalog;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Commits on top of a table's latest version. When another writer gets there first the change is planned again on the
 * new version, so writes always end as if they had run one after the other.
 */
public record Committer(TableCatalog catalog, Staging staging) {
    private static final int MOST_ATTEMPTS = 100;

    /** Repeats an attempt, which gives nothing if it lost the race for its version. */
    public <T> T untilCommitted(Function<Optional<StoredTable>, Optional<T>> attempt) {
        for (int attempts = 1; attempts <= MOST_ATTEMPTS; attempts++) {
            Optional<T> done = attempt.apply(catalog.find(staging.table()));
            if (done.isPresent()) {
                return done.get();
            }
            LockSupport.parkNanos(
                    TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(10L * attempts)));
        }
        throw WriteFailures.conflict(staging.table());
    }

    /** Gives the new version, or nothing if another writer took it. */
    public Optional<Long> commit(Optional<StoredTable> base, TableChange change) {
        return WriteFailures.explained(catalog, staging.table(), () -> attempt(base, change));
    }

    private Optional<Long> attempt(Optional<StoredTable> base, TableChange change) throws IOException {
        long version = StoredTable.versionOf(base) + 1;
        staging.place(change.added());
        if (!staging.isPromised()) {
            catalog.engines().checkNotCancelled();
        }
        try {
            change.commit(catalog.kernel(), staging.tableLocation(), staging.id(), base);
        } catch (RuntimeException | Error failure) {
            // The log, and not the kind of failure, says whether the commit happened.
            Optional<String> winner = winner(version, change);
            if (winner.isEmpty()) {
                throw failure;
            }
            if (!winner.get().equals(staging.id())) {
                return Optional.empty();
            }
        }
        staging.keep(change.added());
        catalog.engines().tableChanged(staging.tableLocation());
        return Optional.of(version);
    }

    private Optional<String> winner(long version, TableChange change) {
        boolean certain = false;
        try {
            Optional<String> winner = catalog.logOf(staging.table()).writeOf(version);
            // A request to a remote store may still land after it has timed out.
            certain = winner.isPresent() || catalog.localPath().isPresent();
            return winner;
        } finally {
            if (!certain) {
                staging.keep(change.added());
            }
        }
    }
}
