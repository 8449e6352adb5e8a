package dev.lagoa.lakehouse.log;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.Tables;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadFailuresTest {
    @TempDir
    Path folder;

    private Lakehouse lakehouse;

    @BeforeEach
    void write() {
        lakehouse = Lakehouse.open(folder.toString(), TestEngines.duckDb());
        lakehouse.write("t", Tables.rows("k int", 1), WriteOptions.replace());
    }

    @Test
    void aTableWithANewerFeatureIsNotCalledDamaged() throws IOException {
        commit(1, """
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["new"],"writerFeatures":["new"]}}""");

        assertUnreadable("The table is not damaged");
    }

    @Test
    void aLogWithAGapIsDamaged() throws IOException {
        commit(2, "{\"commitInfo\":{}}");

        assertUnreadable("Its log is damaged");
    }

    @Test
    void aLogThatCannotBeOpenedIsAFaultOfAccess() throws IOException {
        Files.writeString(folder.resolve("Tables/t/_delta_log/%020d.json".formatted(1)), "{\"add\":");

        assertUnreadable("Check the access");
    }

    @Test
    void aFolderThatCannotBeListedIsNotTakenForEmpty() throws IOException {
        Path loop = Files.createDirectory(folder.resolve("Tables/u")).resolve("_delta_log");
        Files.createSymbolicLink(loop, loop);

        assertThatThrownBy(lakehouse::tableNames).hasMessageContaining("_delta_log");
    }

    private void commit(int version, String entry) throws IOException {
        Files.writeString(folder.resolve("Tables/t/_delta_log/%020d.json".formatted(version)), entry + "\n");
    }

    private void assertUnreadable(String remedy) {
        assertThatThrownBy(() -> lakehouse.require("t"))
                .hasMessageContaining("Table 't' cannot be read")
                .hasMessageContaining(remedy)
                .hasMessageNotContaining("remove");
    }
}
