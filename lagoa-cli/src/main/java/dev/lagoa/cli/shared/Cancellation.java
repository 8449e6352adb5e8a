package dev.lagoa.cli.shared;

import com.google.common.collect.MapMaker;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.lagoa.engine.Engines;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Cancels one command, from another thread. */
public final class Cancellation {
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final Set<Engines> engines =
            Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());
    private final CountDownLatch requested = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Marks the command as cancelled, and says whether this is the first time. */
    public synchronized boolean request() {
        boolean first = !isRequested();
        requested.countDown();
        return first;
    }

    /** Stops the command's engines, and waits while {@code keepWaiting} holds. Says whether the command has ended. */
    public boolean cancel(BooleanSupplier keepWaiting) {
        requested.countDown();
        do {
            // Repeated, since a query may start just after the last one was stopped.
            engines.forEach(Engines::cancel);
        } while (!Uninterruptibles.awaitUninterruptibly(ended, PAUSE) && keepWaiting.getAsBoolean());
        return ended.getCount() == 0;
    }

    public boolean isRequested() {
        return requested.getCount() == 0;
    }

    /** Blocks until the command is cancelled. */
    public void await() throws InterruptedException {
        requested.await();
    }

    /** Records that the command has ended, which lets {@link #cancel} return. */
    public void markEnded() {
        ended.countDown();
    }

    boolean await(Duration longest) throws InterruptedException {
        return requested.await(longest.toMillis(), TimeUnit.MILLISECONDS);
    }

    Engines watch(Engines opened) {
        engines.add(opened);
        if (isRequested()) {
            opened.cancel();
        }
        return opened;
    }
}
