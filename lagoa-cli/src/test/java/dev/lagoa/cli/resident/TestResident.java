package dev.lagoa.cli.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.cli.Cli;
import dev.lagoa.testing.Prerequisites;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;

/** A real resident process on the tests' class path, and the client's own code to reach it. */
public final class TestResident implements AutoCloseable {
    private final Path sockets = Uncheck.get(() -> Files.createTempDirectory("lagoa-"));

    /** The command that starts Lagoa's JVM, up to its main class. */
    public static List<String> java(String... options) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "@" + Prerequisites.checkout().resolve("launcher/jvm.options"),
                                "@" + Prerequisites.checkout().resolve("launcher/command.options"),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path")),
                        Stream.of(options))
                .toList();
    }

    /** The command that starts a client, as the launcher does. */
    public List<String> client(String input, List<String> java) {
        return Stream.of(java(), List.of(Client.class.getName(), sockets.toString(), "", input), java, List.of("--"))
                .flatMap(List::stream)
                .toList();
    }

    public Cli run(Path folder, Object... args) {
        return run(folder, Map.of(), "", args);
    }

    Cli run(Path folder, Map<String, String> variables, String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (RemoteCommand command = finder(variables).connect().orElseThrow()) {
            int code = command.run(
                    request(folder, variables, args),
                    new ByteArrayInputStream(input.getBytes(UTF_8)),
                    new PrintStream(out),
                    new PrintStream(err));
            return new Cli(code, out.toString(UTF_8), err.toString(UTF_8));
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static Request request(Path folder, Map<String, String> variables, Object... args) {
        return new Request(
                Stream.of(args).map(Object::toString).toList(), folder.toAbsolutePath(), variables, false, false);
    }

    ResidentFinder finder(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(variables);
        return new ResidentFinder(sockets, java(), "", environment);
    }

    Path sockets() {
        return sockets;
    }

    /** They leave when their sockets go. */
    @Override
    public void close() {
        FileUtils.deleteQuietly(sockets.toFile());
    }
}
