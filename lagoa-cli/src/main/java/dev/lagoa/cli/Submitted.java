package dev.lagoa.cli;

import dev.lagoa.engine.spark.SparkSessions;
import java.io.PrintWriter;
import java.util.Optional;

/** A run under {@code spark-submit}, which names the master and owns the process. */
final class Submitted {
    private Submitted() {}

    static Optional<String> master() {
        return Optional.ofNullable(System.getProperty("spark.master"));
    }

    /** YARN counts any call of {@code System.exit} as a failure, so a job that succeeds must return. */
    static void run(String[] args, PrintWriter out, PrintWriter err) {
        int code = Main.run(args, out, err);
        if (code != 0) {
            System.exit(code);
        }
        SparkSessions.stop();
    }
}
