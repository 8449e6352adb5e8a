package dev.lagoa.web;

import dev.lagoa.engine.Engines;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.collections4.map.LRUMap;
import org.slf4j.LoggerFactory;

/** The running requests and builds. Each has its own share of the engines, so it can be cancelled alone. */
final class Tasks implements AutoCloseable {
    static final int MAX_RUNNING = 64;

    private static final int REMEMBERED = 1000;
    private static final long REPEAT_MILLIS = 50;

    private final Map<String, Engines> running = new ConcurrentHashMap<>();
    /** Remembered, since a cancellation may arrive before the request that it cancels. */
    private final Set<String> cancelled =
            Collections.newSetFromMap(Collections.synchronizedMap(new LRUMap<>(REMEMBERED)));

    private volatile boolean closed;

    Tasks(ScheduledExecutorService timer) {
        // Repeated, since a task may start a query just after its last one was stopped.
        Future<?> unused = timer.scheduleWithFixedDelay(this::stopCancelled, 0, REPEAT_MILLIS, TimeUnit.MILLISECONDS);
    }

    <T> T run(String id, Engines share, Function<Engines, T> work) {
        admit(id, share);
        try {
            if (isCancelled(id)) {
                throw Engines.cancelled();
            }
            return work.apply(share);
        } catch (Exception e) {
            // Each engine throws its own exception when stopped. Report them all as a cancellation.
            share.checkNotCancelled();
            throw e;
        } finally {
            running.remove(id);
        }
    }

    void cancel(String id) {
        cancelled.add(id);
    }

    @Override
    public void close() {
        closed = true;
    }

    private synchronized void admit(String id, Engines share) {
        if (running.size() >= MAX_RUNNING) {
            throw new Refusal(503, "REFUSED.BUSY", MAX_RUNNING);
        }
        if (running.putIfAbsent(id, share) != null) {
            throw new Refusal(409, "REFUSED.DUPLICATE_ID");
        }
    }

    private boolean isCancelled(String id) {
        return closed || cancelled.contains(id);
    }

    private void stopCancelled() {
        running.forEach((id, share) -> {
            try {
                if (isCancelled(id)) {
                    share.cancel();
                }
            } catch (RuntimeException e) {
                // Caught, since a scheduled task that throws never runs again.
                LoggerFactory.getLogger(Tasks.class).warn("Could not cancel a request", e);
            }
        });
    }
}
