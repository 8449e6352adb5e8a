package dev.lagoa.cli.project;

import dev.lagoa.build.BuildReport;
import dev.lagoa.build.tables.BuildOptions;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.project.Project;
import dev.lagoa.runs.CancellableWait;
import dev.lagoa.runs.Scheduler;
import java.nio.file.Path;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "schedule", description = "Builds a project on the schedule in its lagoa.yaml, until it is stopped.")
public final class ScheduleCommand implements Runnable {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder that holds lagoa.yaml (default: this one).")
    private Path folder = Path.of("");

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        new Scheduler(folder, CancellableWait.REAL, this::build, options.err()::println).run();
    }

    private BuildReport build(Project project, LocalDate today) {
        try (Engines engines = options.engines()) {
            BuildReport report = BuildCommand.build(project, BuildOptions.on(today), engines, options);
            BuildSummary.print(report, options);
            options.out().flush();
            return report;
        }
    }
}
