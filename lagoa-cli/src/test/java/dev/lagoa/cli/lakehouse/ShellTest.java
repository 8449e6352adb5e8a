package dev.lagoa.cli.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.cli.Cli;
import dev.lagoa.cli.Main;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.Resources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types into the shell through a real pseudo-terminal, which Python provides. */
class ShellTest {
    @Test
    void completesContinuesCancelsAndRemembers(@TempDir Path folder) throws Exception {
        Cli.run("sql", "CREATE TABLE vendas AS SELECT 41 AS quantidade", "--lakehouse", folder);
        Process typist = new ProcessBuilder(
                        Prerequisites.python().toString(),
                        "-c",
                        Resources.text("typist.py"),
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + Prerequisites.checkout().resolve("launcher/jvm.options"),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "sql",
                        "--lakehouse",
                        folder.toString())
                .redirectErrorStream(true)
                .start();

        String screen = new String(typist.getInputStream().readAllBytes(), UTF_8);

        assertThat(typist.waitFor()).as(screen).isZero();
        assertThat(screen).containsSubsequence("...>", "42|", "1 row", "duckdb", "Error: Cancelled.", "42|");
        assertThat(folder.resolve(".lagoa_history")).content().contains("FROM vendas");
    }
}
