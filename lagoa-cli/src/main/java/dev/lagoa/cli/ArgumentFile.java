package dev.lagoa.cli;

import static java.util.stream.Collectors.joining;

import dev.lagoa.util.AtomicFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file of a JVM's arguments, which the launcher passes as {@code @FILE}. */
record ArgumentFile(Path path) {
    /** Java reads it in the system's own encoding. */
    private static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

    static ArgumentFile lagoa(Path cache) {
        return new ArgumentFile(cache.resolve("java.args"));
    }

    static ArgumentFile client(Path cache) {
        return new ArgumentFile(cache.resolve("client.args"));
    }

    /** Writes these lines of options, then each argument in quotes. */
    void write(String options, String... arguments) throws IOException {
        String content = Stream.of(arguments).map(ArgumentFile::line).collect(joining("", options, ""));
        AtomicFile.replace(path, file -> Files.writeString(file, content, NATIVE));
    }

    void add(String argument) throws IOException {
        write(Files.readString(path, NATIVE), argument);
    }

    /** The command that starts this Java with these arguments, and then more. */
    List<String> command(String... more) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(Stream.of(java, "@" + path), Stream.of(more)).toList();
    }

    boolean has(String argument) throws IOException {
        return Files.readString(path, NATIVE).contains(line(argument));
    }

    private static String line(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n";
    }
}
