package dev.lagoa.engine.localfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class JdkFilesTest {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need a privilege")
    void aFileThatCannotBeReadIsNotLeftOutOfAListing(@TempDir Path folder) throws IOException {
        Path plain = Files.createFile(folder.resolve("a.parquet"));
        // Unlike a permission, a link to itself also stops the superuser.
        Files.createSymbolicLink(folder.resolve("b.parquet"), folder.resolve("b.parquet"));
        try (JdkFiles files = new JdkFiles()) {
            files.initialize(URI.create("file:///"), new Configuration(false));
            assertThatThrownBy(() -> files.listStatus(hadoop(folder))).hasMessageContaining("b.parquet");
            assertThat(files.exists(hadoop(plain.resolve("below/it")))).isFalse();
        }
    }

    private static org.apache.hadoop.fs.Path hadoop(Path path) {
        return new org.apache.hadoop.fs.Path(path.toUri());
    }
}
