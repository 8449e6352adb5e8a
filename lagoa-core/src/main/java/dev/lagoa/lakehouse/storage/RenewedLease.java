package dev.lagoa.lakehouse.storage;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** A lease at a URL, where there are no locks: one file says when the work began, and another is written while it lasts. */
public final class RenewedLease implements Closeable {
    public static final Duration LAPSE = Duration.ofMinutes(3);

    private static final long RENEWAL_SECONDS = 20;

    /** A suspended process may still commit, so vacuum keeps its files long after its lease stops blocking others. */
    private static final Duration LONGEST_SILENCE = Duration.ofDays(7);

    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).build());

    private final Storage storage;
    private final String begun;
    private final String renewed;
    private final Future<?> renewal;
    private boolean closed;

    RenewedLease(Storage storage, String stem) throws IOException {
        this.storage = storage;
        this.begun = stem + ".lock";
        this.renewed = stem + ".renewed";
        storage.touch(begun);
        this.renewal = TIMER.scheduleWithFixedDelay(this::renew, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
    }

    /** The holders of a staging folder with these entries. {@code own} are the leases of this process. */
    static List<Lease.Holder> holders(List<Storage.Entry> entries, Set<String> own) {
        // Take the time from our own newest lease file, since this machine's clock may differ from the store's.
        Instant now = entries.stream()
                .filter(entry -> own.contains(Lease.idOf(entry.name())))
                .map(entry -> Instant.ofEpochMilli(entry.modified()))
                .max(Instant::compareTo)
                .orElseGet(Instant::now);
        return entries.stream().collect(groupingBy(entry -> Lease.idOf(entry.name()))).entrySet().stream()
                .map(work -> holder(work.getKey(), work.getValue(), now))
                .toList();
    }

    private static Lease.Holder holder(String id, List<Storage.Entry> entries, Instant now) {
        // An object store gives its folders no time.
        boolean hasFiles = entries.stream().anyMatch(entry -> !entry.isFolder());
        LongSummaryStatistics times = entries.stream()
                .filter(entry -> !hasFiles || !entry.isFolder())
                .mapToLong(Storage.Entry::modified)
                .summaryStatistics();
        Instant last = Instant.ofEpochMilli(times.getMax());
        return new Lease.Holder(
                id,
                Instant.ofEpochMilli(times.getMin()),
                last.plus(LONGEST_SILENCE).isAfter(now),
                last.plus(LAPSE).isAfter(now));
    }

    synchronized void renew() {
        try {
            if (!closed) {
                storage.touch(renewed);
            }
        } catch (IOException | RuntimeException e) {
            // The next renewal may succeed, and a timer's job that throws never runs again.
            LoggerFactory.getLogger(RenewedLease.class).warn("Could not renew {}", begun, e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        renewal.cancel(false);
        storage.deleteTree(renewed);
        storage.deleteTree(begun);
    }
}
