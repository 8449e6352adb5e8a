package dev.lagoa.cli.shared;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lagoa.engine.Engines;
import dev.lagoa.lakehouse.Lakehouse;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.utils.Signals;

/** Ctrl-C, or a request to end: stops the engines, lets running writes clear up, and exits. */
public final class Interrupts {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration FOR_THE_COMMAND = Duration.ofSeconds(1);
    private static final Duration FOR_WRITES = Duration.ofSeconds(20);
    private static final Set<Engines> ENGINES =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private static final AtomicBoolean HAPPENED = new AtomicBoolean();
    private static final CountDownLatch COMMAND_ENDED = new CountDownLatch(1);

    private Interrupts() {}

    /** The exit codes are those that shells give: 128 and the signal's number. */
    public static void handle(PrintWriter err) {
        Signals.register("INT", () -> stop(err, 130));
        Signals.register("TERM", () -> stop(err, 143));
    }

    public static Engines watching(Engines engines) {
        ENGINES.add(engines);
        return engines;
    }

    /** Whether failures are now only echoes of the interrupt. */
    static boolean happened() {
        return HAPPENED.get();
    }

    /** Exits with the command's code, unless an interrupt is exiting with its own. */
    public static void exit(int code) {
        COMMAND_ENDED.countDown();
        if (happened()) {
            Uninterruptibles.sleepUninterruptibly(FOR_WRITES);
        }
        System.exit(code);
    }

    private static void stop(PrintWriter err, int code) {
        // A second Ctrl-C does not wait.
        if (HAPPENED.getAndSet(true)) {
            Runtime.getRuntime().halt(code);
        }
        Instant start = Instant.now();
        do {
            // Again and again, since a query may start just after the last was stopped.
            List.of(ENGINES.toArray(new Engines[0])).forEach(Engines::cancel);
        } while (!Uninterruptibles.awaitUninterruptibly(COMMAND_ENDED, PAUSE)
                && Instant.now().isBefore(start.plus(Lakehouse.isWriting() ? FOR_WRITES : FOR_THE_COMMAND)));
        err.println("Cancelled. No table is half written: each is at its last committed version.");
        System.exit(code);
    }
}
