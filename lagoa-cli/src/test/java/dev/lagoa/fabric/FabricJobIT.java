package dev.lagoa.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.cli.Cli;
import dev.lagoa.engine.EngineChoice;
import dev.lagoa.engine.Engines;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.project.Project;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.Processes;
import dev.lagoa.testing.TestEngines;
import io.delta.storage.LogStore;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.delta.DeltaLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs the job that a publish uploads, under a spark-submit that has only Spark and Delta. It needs the packaged jar. */
@EnabledIfSystemProperty(named = "lagoa.proof", matches = "true")
class FabricJobIT {
    private final Engines engines = TestEngines.of(EngineChoice.AUTO);

    @TempDir
    Path folder;

    @Test
    void theUploadedJobBuildsTheSameTables() throws Exception {
        Path project = folder.resolve("flights");
        FileUtils.copyDirectory(Prerequisites.shared("projects/flights").toFile(), project.toFile());
        Files.writeString(project.resolve(Project.FILE), "\nschedule: \"0 6 * * *\"\n", StandardOpenOption.APPEND);
        Cli build = Cli.run("build", project);
        assertThat(build.exitCode()).as(build.err()).isZero();
        Lakehouse local = Lakehouse.open(project.resolve("lakehouse").toString(), engines);
        Path jar = Prerequisites.checkout().resolve("lagoa-cli/target/lagoa-job.jar");

        try (StandIn fabric = new StandIn(folder.resolve("onelake"))) {
            new Publish(
                            Project.read(project),
                            new PublishOptions("Relatórios", Optional.of("lago"), true, Set.of(), false, () -> jar))
                    .run(fabric.cloud(), local, engines, step -> {});
            JsonNode job = Reply.JSON.readTree(
                    fabric.items.definition("SparkJobDefinition").text("SparkJobDefinitionV1.json"));
            assertThat(job.path("commandLineArguments").asText()).contains("/Tables/dbo --engine spark");

            submit(job, fabric.oneLake);

            Path copy = folder.resolve("built");
            FileUtils.copyDirectory(
                    fabric.items.lakehouse().resolve("Tables/dbo").toFile(),
                    copy.resolve("Tables").toFile());
            Lakehouse built = Lakehouse.open(copy.toString(), engines);
            assertThat(built.tableNames()).hasSize(7).isEqualTo(local.tableNames());
            for (String table : local.tableNames()) {
                assertThat(built.require(table).version()).as(table).isEqualTo(1);
                assertThat(built.require(table).schema())
                        .isEqualTo(local.require(table).schema());
                assertThat(rows(built, table)).as(table).isEqualTo(rows(local, table));
            }
        }
    }

    private void submit(JsonNode job, Path oneLake) throws Exception {
        String home = Processes.run(
                        folder,
                        Map.of(),
                        List.of(Prerequisites.python(), "-c", "import pyspark; print(pyspark.__path__[0])"))
                .strip();
        URI jar = URI.create(job.path("executableFile").asText());
        List<Object> command = new ArrayList<>(List.of(
                Path.of(home, "bin", "spark-submit"),
                "--master=local[2]",
                "--driver-java-options=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "--driver-class-path=" + fileSystemAlone(),
                "--jars=" + placeOf(DeltaLog.class) + "," + placeOf(LogStore.class),
                "--conf=spark.hadoop.fs.abfss.impl=" + StandInFileSystem.class.getName(),
                "--conf=spark.hadoop." + StandInFileSystem.ROOT + "=" + oneLake,
                "--conf=spark.log.level=WARN",
                "--class=" + job.path("mainClass").asText(),
                oneLake.resolve(jar.getUserInfo() + jar.getPath())));
        command.addAll(List.of(job.path("commandLineArguments").asText().split(" ")));
        Processes.run(folder, Map.of("SPARK_HOME", home, "SPARK_LOCAL_IP", "127.0.0.1"), command);
    }

    /** A class path with the file system and none of the other test classes. */
    private Path fileSystemAlone() throws Exception {
        Path classes = folder.resolve("classes");
        FileUtils.copyDirectory(
                placeOf(StandInFileSystem.class).toFile(),
                classes.toFile(),
                file -> file.isDirectory() || file.getName().startsWith(StandInFileSystem.class.getSimpleName()));
        return classes;
    }

    private static Path placeOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** Sorted, and without the last digits of doubles, in which the engines may differ. */
    private List<String> rows(Lakehouse lakehouse, String table) {
        return engines.collect(lakehouse.scan(table)).stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof Double number ? "%.8e".formatted(number) : value)
                        .toList()
                        .toString())
                .sorted()
                .toList();
    }
}
