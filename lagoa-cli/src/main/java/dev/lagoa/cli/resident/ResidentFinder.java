package dev.lagoa.cli.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;

/**
 * Finds the resident process that suits a client, or starts it.
 *
 * @param folder where the user's resident processes keep their sockets
 * @param java the command that starts Lagoa's JVM, up to its main class
 * @param inherited whatever else a new process would inherit from the client, such as its umask, limits and priority
 */
public record ResidentFinder(Path folder, List<String> java, String inherited, Map<String, String> environment) {
    static final String SOCKET = ".socket";
    static final Duration FOR_AN_ANSWER = Duration.ofSeconds(5);

    private static final Duration FOR_A_START = Duration.ofSeconds(20);
    private static final int PAUSE_MILLIS = 4;

    /** The collector that a single command uses never gives memory back. */
    private static final List<String> SHRINKING_HEAP =
            List.of("-XX:-UseParallelGC", "-XX:+UseG1GC", "-XX:MinHeapSize=64m", "-XX:MaxHeapFreeRatio=50");

    /**
     * The variables that Java, Spark and the system read for a whole process. Other values of them get another resident
     * process, and no other variable reaches it, since it may hold a secret.
     */
    private static final Set<String> READ_BY_THE_PROCESS = Set.of(
            "TZ",
            "TZDIR",
            "LANG",
            "LANGUAGE",
            "JAVA_TOOL_OPTIONS",
            "JDK_JAVA_OPTIONS",
            "_JAVA_OPTIONS",
            "HOME",
            "TMP",
            "TMPDIR",
            "TEMP",
            "USERPROFILE",
            "SYSTEMROOT",
            "WINDIR");

    private static final List<String> FAMILIES_READ_BY_THE_PROCESS =
            List.of("LC_", "SPARK_", "HADOOP_", "KRB5", "LD_", "DYLD_", "MALLOC_", "FAKETIME");

    /** A command's line to the resident process. Empty if none can be had. */
    public Optional<RemoteCommand> connect() throws InterruptedException {
        try {
            if (!isPrivate()) {
                return Optional.empty();
            }
            Path socket = folder.resolve(name().concat(SOCKET));
            Optional<Connection> running = tryToConnect(socket);
            Optional<Connection> found = running.isPresent() ? running : start(socket);
            if (found.isPresent() && found.get().awaitReady(FOR_AN_ANSWER)) {
                return Optional.of(new RemoteCommand(found.get()));
            }
            return Optional.empty();
        } catch (IOException | UnsupportedOperationException cannotStart) {
            return Optional.empty();
        }
    }

    /** The launcher has checked its owner. On Windows it lies in the user's own profile, and has its permissions. */
    private boolean isPrivate() throws IOException {
        return File.separatorChar == '\\'
                || PosixFilePermissions.toString(Files.getPosixFilePermissions(folder, LinkOption.NOFOLLOW_LINKS))
                        .equals("rwx------");
    }

    private String name() {
        CRC32 digest = new CRC32();
        digest.update(List.of(java, inherited, Runtime.getRuntime().availableProcessors(), processVariables())
                .toString()
                .getBytes(UTF_8));
        return Long.toHexString(digest.getValue());
    }

    private Map<String, String> processVariables() {
        Map<String, String> chosen = new TreeMap<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (isReadByTheProcess(variable.getKey().toUpperCase(Locale.ROOT))) {
                chosen.put(variable.getKey(), variable.getValue());
            }
        }
        return chosen;
    }

    private static boolean isReadByTheProcess(String variable) {
        for (String family : FAMILIES_READ_BY_THE_PROCESS) {
            if (variable.startsWith(family)) {
                // Such as SPARK_CONNECT_AUTHENTICATE_TOKEN, which only commands with a process of their own need.
                return !variable.contains("TOKEN") && !variable.contains("PASSWORD") && !variable.contains("SECRET");
            }
        }
        return READ_BY_THE_PROCESS.contains(variable);
    }

    private Optional<Connection> start(Path socket) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        // In a session of its own, no signal for the client's terminal or process group reaches it.
        Path setsid = Path.of("/usr/bin/setsid");
        if (Files.isExecutable(setsid)) {
            command.add(setsid.toString());
        }
        command.addAll(java);
        command.addAll(SHRINKING_HEAP);
        command.addAll(List.of("dev.lagoa.cli.ResidentMain", socket.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(processVariables());
        builder.environment().put("PATH", environment.getOrDefault("PATH", ""));
        Process resident = builder.start();
        resident.getOutputStream().close();
        long deadline = System.nanoTime() + FOR_A_START.toNanos();
        while (System.nanoTime() < deadline) {
            // If another client started one first, this one leaves once that one is listening.
            boolean left = resident.waitFor(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            Optional<Connection> connection = tryToConnect(socket);
            if (connection.isPresent() || left) {
                return connection;
            }
        }
        return Optional.empty();
    }

    static Optional<Connection> tryToConnect(Path socket) {
        try {
            return Optional.of(Connection.to(socket));
        } catch (IOException nobodyListens) {
            return Optional.empty();
        }
    }
}
