package dev.lagoa.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectLockTest {
    @Test
    void aLockThatCouldNotBeOpenedIsFreeForTheNextTry(@TempDir Path project) throws IOException {
        Path inTheWay = Files.createDirectories(project.resolve(".lagoa/build.lock"));
        assertThatThrownBy(() -> ProjectLock.tryTake(project, "build"))
                .hasMessageContaining("build.lock, cannot be taken");

        Files.delete(inTheWay);

        try (ProjectLock unused = ProjectLock.tryTake(project, "build").orElseThrow()) {
            assertThat(ProjectLock.tryTake(project, "build")).isEmpty();
        }
    }
}
