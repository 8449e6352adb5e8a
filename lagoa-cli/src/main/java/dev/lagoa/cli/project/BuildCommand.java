package dev.lagoa.cli.project;

import com.google.common.collect.Maps;
import dev.lagoa.build.Build;
import dev.lagoa.build.BuildReport;
import dev.lagoa.build.tables.BuildOptions;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.files.Urls;
import dev.lagoa.lakehouse.BuildTurn;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.project.Project;
import dev.lagoa.project.yaml.ProjectReader;
import dev.lagoa.runs.CancellableWait;
import dev.lagoa.runs.RunRecord;
import dev.lagoa.runs.Runs;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "build", description = "Builds a project's sources, tables, calendar and Power BI model.")
public final class BuildCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder or Hadoop URL that holds lagoa.yaml (default: this folder).")
    private String folder = "";

    @Option(names = "--today", paramLabel = "DATE", description = "The date that counts as today, as 2024-12-31.")
    private @Nullable LocalDate today;

    @Option(
            names = "--select",
            split = ",",
            paramLabel = "T",
            description = "Only these tables. +T adds those that T reads, and T+ those that read T.")
    private List<String> select = new ArrayList<>();

    @Option(names = "--dry-run", description = "Say what would be built, why and by which engine, and write nothing.")
    private boolean dryRun;

    @Option(
            names = "--full-refresh",
            description = "Build the tables anew, changed or not, keeping no stored row or type.")
    private boolean fullRefresh;

    @Option(
            names = "--discard-history",
            description = "Let --full-refresh erase rows that no file or query can give again.")
    private boolean discardHistory;

    @Option(names = "--keep-going", description = "Commit the model's tables that can be built, though others fail.")
    private boolean keepGoing;

    @Mixin
    private GlobalOptions options;

    @Override
    public Integer call() {
        if (discardHistory && !fullRefresh) {
            throw options.usageError("USAGE.DISCARD_HISTORY");
        }
        try (Engines engines = options.engines()) {
            Supplier<BuildReport> build = () -> {
                Project project = Urls.isUrl(folder)
                        ? ProjectReader.read(folder, ZoneId.systemDefault(), engines)
                        : ProjectReader.read(Path.of(folder), ZoneId.systemDefault());
                LocalDate day = today != null ? today : LocalDate.now(project.zone());
                return build(project, new BuildOptions(day, select, flags()), engines, options);
            };
            BuildReport report = dryRun || Urls.isUrl(folder)
                    ? build.get()
                    : new Runs(Path.of(folder), CancellableWait.REAL)
                            .record(RunRecord.Trigger.COMMAND, build, options.err()::println);
            BuildSummary.print(report, options);
            report.model().ifPresent(model -> options.err().println("Open the model in Power BI Desktop: " + model));
            report.failures().forEach(options::explain);
            return report.failures().isEmpty() ? 0 : 1;
        }
    }

    private Set<BuildOptions.Flag> flags() {
        Map<BuildOptions.Flag, Boolean> given = Map.of(
                BuildOptions.Flag.DRY_RUN, dryRun,
                BuildOptions.Flag.FULL_REFRESH, fullRefresh,
                BuildOptions.Flag.DISCARD_HISTORY, discardHistory,
                BuildOptions.Flag.KEEP_GOING, keepGoing);
        return Maps.filterValues(given, Boolean::booleanValue).keySet();
    }

    static BuildReport build(Project project, BuildOptions what, Engines engines, GlobalOptions options) {
        Lakehouse lakehouse = options.lakehouse(project, engines);
        Supplier<BuildReport> build =
                () -> new Build(project, lakehouse, engines, what, new BuildProgress(options.err())).run();
        return what.dryRun() ? build.get() : BuildTurn.await(lakehouse, options.err()::println, build);
    }
}
