package dev.lagoa.cli.project;

import dev.lagoa.error.LagoaException;
import dev.lagoa.web.PageServer;
import java.io.IOException;
import java.nio.file.Files;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Shows a project in a local web page, until it is stopped.")
public final class ServeCommand extends ProjectCommand {

    @Option(names = "--port", paramLabel = "N", description = "The port, on 127.0.0.1 (default: any that is free).")
    private int port;

    @Option(names = "--watch", description = "Build now, and again whenever a file of the project is saved.")
    private boolean watch;

    @Override
    protected void run() throws IOException, InterruptedException {
        if (port < 0 || port > 65_535) {
            throw usageError("USAGE.SERVE_PORT");
        }
        if (!Files.isDirectory(folder)) {
            throw LagoaException.of("NO_PROJECT.NOT_A_FOLDER", folder);
        }
        try (PageServer server = new PageServer(folder, lakehouse(folder.toString()), invocation(), port)) {
            out().println(server.url());
            out().flush();
            note("Open this URL in a browser, and keep it to yourself. Ctrl-C stops the page.");
            engines().warmUpSpark();
            if (watch) {
                server.watch();
            }
            invocation().cancellation().await();
        }
    }
}
