package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.Interrupts;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.sql.FrameSession;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "connect", description = "Serves the lakehouse to PySpark, as a Spark Connect server on this machine.")
public final class ConnectCommand implements Callable<Integer> {
    private static final int LAST_PORT = 65_535;
    private static final long PAUSE_MILLIS = 100;

    @Option(names = "--port", paramLabel = "N", description = "The port (default: any that is free).")
    private int port;

    @Mixin
    private GlobalOptions options;

    @Override
    public Integer call() throws InterruptedException {
        if (port != 0 && (port < 1024 || port > LAST_PORT)) {
            throw options.usageError("USAGE.CONNECT_PORT", LAST_PORT);
        }
        ConnectServer server = new ConnectServer(port);
        EngineSettings settings = server.settings(options.engineSettings());
        try (Engines engines = Interrupts.watching(new Engines(settings));
                FrameSession session = FrameSession.start(engines, () -> options.lakehouse(engines))) {
            String url = server.start(session.spark());
            options.out().println(url);
            options.out().flush();
            options.err()
                    .println("In PySpark 4.1: spark = SparkSession.builder.remote(URL).getOrCreate()."
                            + " Whoever has the URL can run code as you. Ctrl-C stops the server.");
            while (!engines.isCancelled()) {
                Thread.sleep(PAUSE_MILLIS);
            }
            return 0;
        }
    }
}
