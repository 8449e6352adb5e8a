package dev.lagoa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A project folder that a test writes and builds. */
record TestProject(Path folder) {
    void write(String file, String text) throws IOException {
        FileUtils.writeStringToFile(folder.resolve(file).toFile(), text, UTF_8);
    }

    Cli run(Object... args) {
        return Cli.run(Stream.concat(Stream.of(args), Stream.of("--lakehouse", folder.resolve("lakehouse")))
                .toArray());
    }

    Cli tryBuild(Object... args) {
        return run(Stream.concat(Stream.of("build", folder, "--format", "json"), Stream.of(args))
                .toArray());
    }

    /** Builds, and gives the tables that were built. */
    List<String> build(Object... args) throws IOException {
        Cli build = tryBuild(args);
        assertThat(build.exitCode()).as(build.err()).isZero();
        return tables(build, "built");
    }

    /** Builds, which must fail and leave every table as it was, and gives the messages. */
    String refusal(Object... args) {
        String before = run("tables").out();
        Cli build = tryBuild(args);
        assertThat(build.exitCode()).as(build.err()).isEqualTo(1);
        assertThat(run("tables").out()).isEqualTo(before);
        return build.err();
    }

    /** Writes a file whose lines are given with a space between them. */
    void csv(String file, String lines) throws IOException {
        write(file, lines.replace(' ', '\n') + "\n");
    }

    void move(String from, String to) throws IOException {
        FileUtils.moveFile(folder.resolve(from).toFile(), folder.resolve(to).toFile());
    }

    void delete(String file) throws IOException {
        Files.delete(folder.resolve(file));
    }

    /** A table's rows as lines of CSV, in order. */
    List<String> rows(String table) {
        return sql("SELECT * FROM " + table + " ORDER BY ALL");
    }

    static List<String> tables(Cli build, String status) throws IOException {
        List<String> names = new ArrayList<>();
        for (JsonNode table : new ObjectMapper().readTree(build.out()).get("tables")) {
            if (table.get("status").asText().equals(status)) {
                names.add(table.get("name").asText());
            }
        }
        return names;
    }

    /** The rows of a statement, as lines of CSV. */
    List<String> sql(String statement) {
        Cli run = run("sql", statement, "--format", "csv");
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out().lines().skip(1).toList();
    }
}
