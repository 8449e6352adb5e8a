package dev.lagoa.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lagoa.cli.shared.Invocation;
import java.util.function.IntSupplier;
import org.jline.utils.Signals;

/** Ends the process on Ctrl-C or a request to terminate: cancels the command, lets its writes clean up, and exits. */
record SignalHandler(Invocation invocation) {
    private static final int INTERRUPTED = 130;
    private static final int TERMINATED = 143;

    /** Runs the command and exits with its code. A signal exits as in a shell, with 128 plus its number. */
    void runAndExit(IntSupplier command) {
        Signals.register("INT", () -> stop(INTERRUPTED));
        Signals.register("TERM", () -> stop(TERMINATED));
        int code = command.getAsInt();
        if (invocation.cancellation().isRequested()) {
            // The signal's thread is about to exit with its own code.
            Uninterruptibles.joinUninterruptibly(Thread.currentThread());
        }
        System.exit(code);
    }

    private void stop(int code) {
        if (invocation.cancellation().request()) {
            invocation.cancel();
            System.exit(code);
        }
        // A second Ctrl-C does not wait.
        if (code == INTERRUPTED) {
            Runtime.getRuntime().halt(code);
        }
    }
}
