package dev.lagoa.cli.project;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.error.LagoaException;
import dev.lagoa.web.PageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Shows a project in a local web page, until it is stopped.")
public final class ServeCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder that holds lagoa.yaml (default: this one).")
    private Path folder = Path.of("");

    @Option(names = "--port", paramLabel = "N", description = "The port, on 127.0.0.1 (default: any that is free).")
    private int port;

    @Option(names = "--watch", description = "Build now, and again whenever a file of the project is saved.")
    private boolean watch;

    @Mixin
    private GlobalOptions options;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > 65_535) {
            throw options.usageError("USAGE.SERVE_PORT");
        }
        if (!Files.isDirectory(folder)) {
            throw LagoaException.of("NO_PROJECT.NOT_A_FOLDER", folder);
        }
        try (Engines engines = options.engines();
                PageServer server = new PageServer(
                        folder, options.lakehouse(folder, engines).location(), engines, port)) {
            options.out().println(server.url());
            options.out().flush();
            options.err().println("Open this URL in a browser, and keep it to yourself. Ctrl-C stops the page.");
            engines.warmUpSpark();
            if (watch) {
                server.watch();
            }
            while (!engines.isCancelled()) {
                Thread.sleep(100);
            }
            return 0;
        }
    }
}
