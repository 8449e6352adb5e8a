package dev.lagoa.cli.project;

import dev.lagoa.build.BuildReport;
import dev.lagoa.build.tables.BuildOptions;
import dev.lagoa.cli.lakehouse.Shell;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.ResultFormat;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.fabric.Cloud;
import dev.lagoa.fabric.JobSettings;
import dev.lagoa.fabric.Publish;
import dev.lagoa.fabric.PublishOptions;
import dev.lagoa.project.Project;
import dev.lagoa.project.yaml.ProjectReader;
import dev.lagoa.runs.CancellableWait;
import dev.lagoa.runs.RunRecord;
import dev.lagoa.runs.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "publish",
        description = "Builds a project, then publishes its tables, model and schedule to Microsoft Fabric.")
public final class PublishCommand implements Callable<Integer> {
    private final Supplier<Cloud> cloud;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder that holds lagoa.yaml (default: this one).")
    private Path folder = Path.of("");

    @Option(names = "--workspace", required = true, paramLabel = "W", description = "The workspace's name or id.")
    private String workspace = "";

    @Option(
            names = "--fabric-lakehouse",
            paramLabel = "NAME",
            description = "The lakehouse there (default: the project's name).")
    private @Nullable String lakehouse;

    @Option(names = "--schemas", description = "If the lakehouse must be created, give it schemas.")
    private boolean schemas;

    @Option(
            names = "--overwrite-table",
            paramLabel = "T",
            description = "Replace this table even if something else last wrote it there.")
    private Set<String> overwrittenTables = new HashSet<>();

    @Option(names = "--overwrite-model", description = "Let the project win over edits made to the model in Fabric.")
    private boolean overwriteModel;

    @Option(names = "--dry-run", description = "List the steps, with no build and no sign-in.")
    private boolean dryRun;

    @Mixin
    private GlobalOptions options;

    PublishCommand() {
        this(() -> Cloud.microsoft(Shell.hasTerminal()));
    }

    PublishCommand(Supplier<Cloud> cloud) {
        this.cloud = cloud;
    }

    @Override
    public Integer call() throws IOException {
        Project project = ProjectReader.read(folder, ZoneId.systemDefault());
        Publish publish = new Publish(
                project,
                new PublishOptions(
                        workspace,
                        Optional.ofNullable(lakehouse),
                        schemas,
                        overwrittenTables,
                        overwriteModel,
                        PublishCommand::jobJar));
        if (dryRun) {
            print("step", publish.steps());
            return 0;
        }
        try (Engines engines = options.engines()) {
            Cloud fabric = cloud.get();
            LocalDate today = LocalDate.ofInstant(fabric.waiting().now(), project.zone());
            BuildReport report = new Runs(folder, CancellableWait.REAL)
                    .record(
                            RunRecord.Trigger.COMMAND,
                            () -> BuildCommand.build(project, BuildOptions.on(today), engines, options));
            if (!report.failures().isEmpty()) {
                throw report.failures().get(0).at("Nothing was published, since the build failed");
            }
            List<String> withheld = new JobSettings(engines.settings()).withheld();
            if (project.schedule().isPresent() && !withheld.isEmpty()) {
                options.err()
                        .println("The job in Fabric does not get these settings; give them in its environment there: "
                                + String.join(", ", withheld));
            }
            List<String> changes = new ArrayList<>();
            publish.run(fabric, options.lakehouse(folder, engines), engines, change -> {
                options.err().println(change);
                changes.add(change);
            });
            if (options.format() != ResultFormat.TABLE) {
                print("change", changes);
            }
            options.err()
                    .println(changes.isEmpty() ? "Fabric already has all of this." : "Published to " + workspace + ".");
            return 0;
        }
    }

    private void print(String title, List<String> lines) {
        if (options.format() == ResultFormat.TABLE) {
            lines.forEach(options.out()::println);
            return;
        }
        List<List<@Nullable Object>> rows = lines.stream()
                .map(line -> Collections.<@Nullable Object>singletonList(line))
                .toList();
        options.printer().print(new Rows.InMemory(new StructType().add(title, DataTypes.StringType), rows));
    }

    private static Path jobJar() {
        Path jar = Path.of(System.getProperty("lagoa.home", ""), "job", "lagoa-job.jar");
        if (!Files.isRegularFile(jar)) {
            throw LagoaException.of("NO_JOB_JAR", jar);
        }
        return jar;
    }
}
