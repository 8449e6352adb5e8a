package dev.lagoa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelBuildTest {
    @TempDir
    Path folder;

    @Test
    void theCalendarExampleStoresTheReferenceCalendar() throws IOException {
        String expected = Files.readString(Prerequisites.shared("data/calendar/calendario_expected.csv"));
        Files.copy(Prerequisites.checkout().resolve("examples/calendario/lagoa.yaml"), folder.resolve("lagoa.yaml"));

        assertThat(Cli.run("build", folder, "--today", "2026-12-31").exitCode()).isZero();

        assertThat(folder.resolve("powerbi/calendario.pbip")).exists();
        assertThat(Cli.run(
                                "sql",
                                "SELECT * FROM calendario ORDER BY Data",
                                "--lakehouse",
                                folder.resolve("lakehouse"),
                                "--format",
                                "csv")
                        .out())
                .isEqualTo(expected);
    }

    @Test
    void aRelationshipToTheRealAirportsIsRefusedForTheirRepeatedCode() throws IOException {
        FileUtils.copyDirectory(Prerequisites.shared("projects/flights").toFile(), folder.toFile());
        Path settings = folder.resolve("lagoa.yaml");
        String yaml = Files.readString(settings).replace("destinations.faa", "airports.faa");
        FileUtils.forceDelete(settings.toFile());
        Files.writeString(settings, yaml);

        Cli run = Cli.run("build", folder);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("lagoa.yaml:22", "airports.faa must be unique", "'BFT'");
        assertThat(folder.resolve("powerbi")).doesNotExist();
    }
}
