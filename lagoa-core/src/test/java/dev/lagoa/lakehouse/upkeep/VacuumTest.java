package dev.lagoa.lakehouse.upkeep;

import static dev.lagoa.lakehouse.Tables.read;
import static dev.lagoa.lakehouse.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.Commit;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.staging.Staging;
import dev.lagoa.lakehouse.storage.Lease;
import dev.lagoa.lakehouse.storage.Storage;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.testing.TestEngines;
import dev.lagoa.util.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VacuumTest {
    @TempDir
    Path folder;

    private Lakehouse lakehouse;

    @BeforeEach
    void writeTwoVersions() {
        lakehouse = Lakehouse.open(folder.toString(), TestEngines.duckDb());
        lakehouse.write("t", rows("k int", 1), WriteOptions.replace());
        lakehouse.write("t", rows("k int", 2), WriteOptions.replace());
    }

    @Test
    void aVersionIsKeptForAWeekFromWhenItWasReplacedHoweverOldItsFiles() throws IOException {
        for (Storage.Entry file : lakehouse.storage().filesUnder(lakehouse.location())) {
            Files.setLastModifiedTime(Locations.path(file.location()), FileTime.fromMillis(0));
        }
        assertThat(removed(Vacuum.DEFAULT_RETENTION)).isZero();
        assertThat(Vacuum.retaining(Duration.ZERO, lakehouse).dryRun().run(List.of("T")))
                .extracting(Vacuum.Result::files)
                .containsExactly(1);
        lakehouse.restore("t", 0);
        assertThat(removed(Duration.ZERO)).isEqualTo(1);
        assertThat(read(lakehouse)).containsExactly("[1]");
        assertThat(lakehouse.require("t").log().history(9))
                .extracting(Commit::operation)
                .containsExactly("restore to 0", "replace", "replace");
    }

    @Test
    void aRunningWriteKeepsItsFilesAndADeadOneLosesThem() throws IOException {
        String dead = UUID.randomUUID().toString();
        Files.createFile(folder.resolve("_staging/" + dead + ".lock"));
        Path litter = Files.createFile(folder.resolve("Tables/t/" + DataFile.name(dead, 0)));
        Path foreign = Files.createFile(folder.resolve("Tables/t/part-00000.parquet"));
        try (Staging running = new Staging(lakehouse, "t")) {
            List<DataFile> files =
                    running.write(rows("k int", 3), lakehouse.require("t").layout(), Set.of());
            running.place(files);

            removed(Duration.ZERO);

            assertThat(Locations.path(running.located(files).get(0).location())).exists();
        }
        assertThat(litter).doesNotExist();
        assertThat(foreign).exists();
        assertThat(folder.resolve("_staging")).isEmptyDirectory();
    }

    @Test
    void aFolderThatHasLostItsLogKeepsItsData() throws IOException {
        FileUtils.deleteDirectory(folder.resolve("Tables/t/_delta_log").toFile());
        assertThat(removed(Duration.ZERO)).isZero();
    }

    @Test
    void aVacuumAndARestoreNeverRunTogether() throws IOException {
        try (Lease unused = lakehouse.lease(Restore.LEASE + "1")) {
            assertThatThrownBy(() -> removed(Duration.ZERO)).hasMessageContaining("A restore is running");
        }
        try (Lease unused = lakehouse.lease(Vacuum.LEASE + "1")) {
            assertThatThrownBy(() -> lakehouse.restore("t", 0)).hasMessageContaining("A vacuum is running");
        }
    }

    private int removed(Duration retention) {
        return Vacuum.retaining(retention, lakehouse).run(List.of()).stream()
                .mapToInt(Vacuum.Result::files)
                .sum();
    }
}
