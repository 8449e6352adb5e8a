package dev.lagoa.cli.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.cli.Cli;
import dev.lagoa.cli.Main;
import dev.lagoa.cli.resident.TestResident;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types into the shell through a real pseudo-terminal, which Python provides. */
class ShellTest {

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void completesContinuesCancelsAndRemembers(boolean throughClient, @TempDir Path folder) throws Exception {
        Cli.run("sql", "CREATE TABLE vendas AS SELECT 41 AS quantidade", "--lakehouse", folder);
        try (TestResident resident = new TestResident()) {
            List<String> java = TestResident.java("-Duser.home=" + folder);
            List<String> command =
                    new ArrayList<>(List.of(Prerequisites.python().toString(), "-c", Resources.text("typist.py")));
            command.addAll(
                    throughClient
                            ? resident.client("terminal", java)
                            : TestResident.java("-Duser.home=" + folder, Main.class.getName()));
            command.addAll(List.of("sql", "--lakehouse", folder.toString()));
            Process typist =
                    new ProcessBuilder(command).redirectErrorStream(true).start();

            String screen = new String(typist.getInputStream().readAllBytes(), UTF_8);

            assertThat(typist.waitFor()).as(screen).isZero();
            assertThat(screen).containsSubsequence("...>", "42|", "1 row", "duckdb", "Error: Cancelled.", "42|");
            assertThat(folder.resolve(".lagoa_history")).content().contains("FROM vendas");
        }
    }
}
