package dev.lagoa.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.util.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectLockTest {
    @Test
    void aLockThatCouldNotBeOpenedIsFreeForTheNextTry(@TempDir Path project) throws IOException {
        Runs runs = new Runs(project, null);
        Path inTheWay = Files.createDirectories(project.resolve(".lagoa/build.lock"));
        assertThatThrownBy(() -> runs.tryLock("build")).hasMessageContaining("build.lock, cannot be taken");

        Files.delete(inTheWay);

        try (LockFile unused = runs.tryLock("build").orElseThrow()) {
            assertThat(runs.tryLock("build")).isEmpty();
        }
    }
}
