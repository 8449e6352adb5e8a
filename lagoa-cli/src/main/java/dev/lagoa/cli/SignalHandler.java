package dev.lagoa.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lagoa.cli.shared.Invocation;
import dev.lagoa.lakehouse.storage.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.function.IntSupplier;
import org.jline.utils.Signals;

/** Ends the process on Ctrl-C or a request to terminate: cancels the command, lets its writes clean up, and exits. */
record SignalHandler(Invocation invocation) {
    private static final Duration FOR_THE_COMMAND = Duration.ofSeconds(1);
    private static final Duration FOR_WRITES = Duration.ofSeconds(20);

    /** Runs the command and exits with its code. A signal exits as in a shell, with 128 plus its number. */
    void runAndExit(IntSupplier command) {
        Signals.register("INT", () -> stop(130));
        Signals.register("TERM", () -> stop(143));
        int code = command.getAsInt();
        if (invocation.cancellation().isRequested()) {
            // The signal's thread is about to exit with its own code.
            Uninterruptibles.sleepUninterruptibly(FOR_WRITES);
        }
        System.exit(code);
    }

    private void stop(int code) {
        // A second Ctrl-C does not wait.
        if (invocation.cancellation().isRequested()) {
            Runtime.getRuntime().halt(code);
        }
        Instant start = Instant.now();
        invocation
                .cancellation()
                .cancel(() -> Instant.now().isBefore(start.plus(Lease.anyHeld() ? FOR_WRITES : FOR_THE_COMMAND)));
        invocation.err().println("Cancelled. No table is half written: each is at its last committed version.");
        System.exit(code);
    }
}
