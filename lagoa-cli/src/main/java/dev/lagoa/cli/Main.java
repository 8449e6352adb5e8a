package dev.lagoa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.cli.lakehouse.ConnectCommand;
import dev.lagoa.cli.lakehouse.DescribeCommand;
import dev.lagoa.cli.lakehouse.HistoryCommand;
import dev.lagoa.cli.lakehouse.LoadCommand;
import dev.lagoa.cli.lakehouse.OptimizeCommand;
import dev.lagoa.cli.lakehouse.RestoreCommand;
import dev.lagoa.cli.lakehouse.SqlCommand;
import dev.lagoa.cli.lakehouse.TablesCommand;
import dev.lagoa.cli.lakehouse.VacuumCommand;
import dev.lagoa.cli.project.BuildCommand;
import dev.lagoa.cli.project.CalendarCommand;
import dev.lagoa.cli.project.HolidaysCommand;
import dev.lagoa.cli.project.InitCommand;
import dev.lagoa.cli.project.ModelCommand;
import dev.lagoa.cli.project.PublishCommand;
import dev.lagoa.cli.project.RunsCommand;
import dev.lagoa.cli.project.ScheduleCommand;
import dev.lagoa.cli.project.ServeCommand;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.Interrupts;
import dev.lagoa.engine.spark.SparkSessions;
import dev.lagoa.error.Failures;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code lagoa} command. */
@Command(
        name = "lagoa",
        description = "Takes data files to a Delta lakehouse, a calendar table and a Power BI model.",
        versionProvider = Main.Version.class,
        subcommands = {
            InitCommand.class,
            BuildCommand.class,
            LoadCommand.class,
            SqlCommand.class,
            TablesCommand.class,
            DescribeCommand.class,
            HistoryCommand.class,
            RestoreCommand.class,
            OptimizeCommand.class,
            VacuumCommand.class,
            CalendarCommand.class,
            HolidaysCommand.class,
            ModelCommand.class,
            ConnectCommand.class,
            ScheduleCommand.class,
            RunsCommand.class,
            PublishCommand.class,
            CompletionCommand.class,
            ServeCommand.class,
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    @SuppressWarnings("unused")
    private boolean help;

    /** Not inherited, since restore has a --version of its own. */
    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show Lagoa's version.")
    @SuppressWarnings("unused")
    private boolean version;

    private Main() {}

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)));
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
        if (System.getProperty("spark.master") != null) {
            int code = run(args, out, err);
            if (code != 0) {
                System.exit(code);
            }
            SparkSessions.stop();
            return;
        }
        Interrupts.handle(err);
        Interrupts.exit(run(args, out, err));
    }

    /** Runs a command and gives its exit code: 0 done, 1 failed, 2 wrong usage. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        try {
            return new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionExceptionHandler(Main::report)
                    .execute(Stream.of(args).map(Main::notAnOption).toArray(String[]::new));
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** A query may start with a comment, and no option has a space in its name. */
    private static String notAnOption(String argument) {
        return argument.startsWith("--") && StringUtils.containsWhitespace(StringUtils.substringBefore(argument, '='))
                ? " " + argument
                : argument;
    }

    private static int report(Exception thrown, CommandLine command, ParseResult parsed) {
        GlobalOptions options = (GlobalOptions) command.getMixins().values().stream()
                .filter(GlobalOptions.class::isInstance)
                .findFirst()
                .orElse(null);
        if (options == null) {
            command.getErr().println("Error: " + Failures.explain(thrown).getMessage());
        } else {
            options.report(thrown);
        }
        return 1;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"lagoa " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
