package dev.lagoa.cli.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.cli.Cli;
import dev.lagoa.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
    @TempDir
    private Path folder;

    @Test
    @Timeout(120)
    void itsFirstLineIsTheUrlOfThePage() throws Exception {
        PipedReader printed = new PipedReader();
        PrintWriter out = new PrintWriter(new PipedWriter(printed));
        Thread command = new Thread(() -> Main.run(new String[] {"serve", folder.toString()}, Cli.printingTo(out)));
        command.start();
        URI url;
        try {
            url = URI.create(new BufferedReader(printed).readLine());
            try (InputStream page = url.toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), StandardCharsets.UTF_8))
                        .contains("<title>Lagoa</title>");
            }
        } finally {
            command.interrupt();
            command.join();
        }
        assertThatThrownBy(() -> url.toURL().openStream().close())
                .isInstanceOf(IOException.class)
                .hasMessageContaining("refused");
    }

    @Test
    void refusesAMissingFolderAndAnImpossiblePort() {
        assertThat(Cli.run("serve", folder.resolve("none")).err()).contains("is not a folder");
        assertThat(Cli.run("serve", folder, "--port", 70_000).exitCode()).isEqualTo(2);
    }
}
