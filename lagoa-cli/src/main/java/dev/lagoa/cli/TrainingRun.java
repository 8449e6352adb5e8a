package dev.lagoa.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Runs the common commands on a tiny project, so that the JVM can archive the classes that they load. */
public final class TrainingRun {
    private static final List<String> FILES =
            List.of("lagoa.yaml", "sales.csv", "shops.csv", "tables/priced.sql", "tables/totals.sql");

    private static final String[][] COMMANDS = {
        {"--help"},
        {"build"},
        {"build", "--format=json"},
        {"build", "--full-refresh"},
        {"tables"},
        {"calendar", "--format=csv"},
        {"sql", "SELECT *, initcap(label), soundex(label) FROM priced WHERE day BETWEEN '2024-01-01' AND current_date()"
        },
        {
            "sql",
            "--engine=spark",
            "CREATE TABLE t AS SELECT shop, sum(units) AS n FROM sales JOIN shops USING (shop) GROUP BY shop"
        }
    };

    private TrainingRun() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("lagoa-training-").toAbsolutePath();
        for (String name : FILES) {
            URL source = requireNonNull(TrainingRun.class.getResource("training/" + name));
            FileUtils.copyURLToFile(source, folder.resolve(name).toFile());
        }
        int failures = 0;
        for (String[] command : COMMANDS) {
            failures += Main.run(command, Main.ofProcess(folder, OutputStream.nullOutputStream()));
        }
        FileUtils.deleteQuietly(folder.toFile());
        System.exit(failures);
    }
}
