package dev.lagoa.cli.shared;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.project.Project;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that every command takes, and what they open. */
public final class GlobalOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--lakehouse",
            paramLabel = "DIR",
            description = "The lakehouse (default: the project's, else ./lakehouse).")
    private @Nullable String lakehouse;

    @Option(
            names = "--format",
            paramLabel = "table|csv|json",
            description = "How results are printed (default: table).")
    private ResultFormat format = ResultFormat.TABLE;

    @Option(
            names = "--engine",
            paramLabel = "auto|duckdb|spark",
            description = "What runs queries; duckdb fails rather than use Spark.")
    private EngineChoice engine = EngineChoice.AUTO;

    @Option(names = "--master", paramLabel = "URL", description = "A Spark cluster to run on.")
    private @Nullable String master;

    @Option(
            names = "--conf",
            paramLabel = "K=V",
            description = "A Spark setting, or duckdb.memory_limit, duckdb.threads or duckdb.temp_directory.")
    private Map<String, String> conf = new LinkedHashMap<>();

    @Option(names = "--no-ansi", description = "Give null for a bad cast or a division by zero, as Spark 3 did.")
    private boolean noAnsi;

    private boolean verbose;

    @Option(names = "--verbose", description = "Show the engines' logs and stack traces.")
    void verbose(boolean on) {
        verbose = on;
        if (on) {
            // The launcher names a provider that logs nothing.
            System.clearProperty("slf4j.provider");
            System.setProperty("lagoa.log", "info");
        }
    }

    public EngineSettings engineSettings() {
        if (master != null && engine == EngineChoice.DUCKDB) {
            throw usageError("USAGE.MASTER_WITH_DUCKDB");
        }
        return new EngineSettings(
                engine,
                Optional.ofNullable(master).or(() -> Optional.ofNullable(System.getProperty("spark.master"))),
                conf,
                !noAnsi);
    }

    /** Engines that start when first used. The caller closes them. */
    public Engines engines() {
        return Interrupts.watching(new Engines(engineSettings()));
    }

    /** The lakehouse for a command that runs in the working folder. */
    public Lakehouse lakehouse(Engines engines) {
        return lakehouse(Path.of(""), engines);
    }

    public Lakehouse lakehouse(Project project, Engines engines) {
        return lakehouse == null && project.url().isPresent()
                ? Lakehouse.open(project.url().get() + "/lakehouse", engines)
                : lakehouse(project.folder(), engines);
    }

    public Lakehouse lakehouse(Path projectFolder, Engines engines) {
        return Lakehouse.open(
                lakehouse != null
                        ? lakehouse
                        : projectFolder.resolve("lakehouse").toString(),
                engines);
    }

    public ResultFormat format() {
        return format;
    }

    public ResultPrinter printer() {
        return new ResultPrinter(format, out());
    }

    /** Where results go. */
    public PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Where progress, notes and errors go. */
    public PrintWriter err() {
        return command.commandLine().getErr();
    }

    /** A mistake in the command line itself, which exits with 2. */
    public ParameterException usageError(String code, Object... arguments) {
        return new ParameterException(
                command.commandLine(), Message.of(code, arguments).toString());
    }

    /** Tells the user of a failure; in JSON it is also a line of the results. */
    public void report(Throwable thrown) {
        LagoaException failure = Interrupts.happened() ? Engines.cancelled() : Failures.explain(thrown);
        if (format == ResultFormat.JSON) {
            JsonResults.printError(failure, out());
        }
        explain(failure);
    }

    /** Tells the user of a failure that the results already show. */
    public void explain(LagoaException failure) {
        out().flush();
        if (Interrupts.happened()) {
            return;
        }
        err().println("Error: " + failure.getMessage());
        if (verbose) {
            failure.printStackTrace(err());
        }
    }
}
