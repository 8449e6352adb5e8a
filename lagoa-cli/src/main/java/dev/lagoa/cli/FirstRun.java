package dev.lagoa.cli;

import dev.lagoa.util.AtomicFile;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;

/**
 * What the launcher runs once for each build of Lagoa and each Java. It unpacks DuckDB's library, records the classes
 * that a typical run loads in a class-data archive, and leaves the JVM's arguments in {@code java.args}.
 */
public final class FirstRun {
    private static final String DUCKDB_LIBRARY = "libduckdb_java.so_";

    private static final String REMOVED_IN_24 = "sun.security.action";

    /** The time limit of each step of making the archive, so that a hang cannot keep Lagoa from starting. */
    private static final long STEP_MINUTES = 5;

    private FirstRun() {}

    /** Takes Lagoa's folder, and a folder to fill. */
    public static void main(String[] args) throws InterruptedException {
        Path cache = Path.of(args[1]).toAbsolutePath();
        try {
            prepareOnce(Path.of(args[0]).toAbsolutePath(), Files.createDirectories(cache));
        } catch (IOException e) {
            System.err.printf(
                    "Error: Lagoa could not prepare its cache in %s (%s). Make it writable, with 300 MB free.%n",
                    cache, e.getMessage());
            System.exit(1);
        }
    }

    private static void prepareOnce(Path home, Path cache) throws IOException, InterruptedException {
        // Several copies may start at once: the first prepares, and the others wait for it.
        try (FileChannel file =
                        FileChannel.open(cache.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock unused = file.lock()) {
            if (!Files.exists(cache.resolve("java.args"))) {
                System.err.println("Preparing Lagoa for this machine. This takes about a minute, once.");
                prepare(home, cache);
            }
        }
    }

    private static void prepare(Path home, Path cache) throws IOException, InterruptedException {
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        List<File> jars =
                new ArrayList<>(FileUtils.listFiles(home.resolve("lib").toFile(), new String[] {"jar"}, false));
        // Java looks for a class in each jar in turn, and most are in the large ones.
        jars.sort(Comparator.comparingLong(File::length).reversed().thenComparing(File::getName));
        for (File jar : jars) {
            classPath.add((jar.getName().startsWith("duckdb_jdbc") ? unpackDuckDb(jar, cache) : jar).toString());
        }
        String options = Files.readString(home.resolve("conf/jvm.options"));
        if (!Object.class.getModule().getPackages().contains(REMOVED_IN_24)) {
            // Java warns of an option that names a package it lacks.
            options = options.replace("--add-opens=java.base/" + REMOVED_IN_24 + "=ALL-UNNAMED", "");
        }
        String arguments = options + Files.readString(home.resolve("conf/command.options"))
                + quoted("-Dlagoa.home=" + home) + "\n-cp " + quoted(classPath.toString()) + "\n";
        Path draft = cache.resolve("draft.args");
        Path archive = cache.resolve("classes.jsa");
        Path classes = cache.resolve("classes.list");
        Files.writeString(draft, arguments, nativeCharset());
        // The archive only speeds up the start, so a failure to make it is ignored.
        if (java(draft, "-XX:TieredStopAtLevel=1", "-XX:DumpLoadedClassList=" + classes, TrainingRun.class.getName())
                && java(
                        draft,
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + classes,
                        "-XX:SharedArchiveFile=" + archive)) {
            arguments += quoted("-XX:SharedArchiveFile=" + archive) + "\n";
        }
        byte[] content = arguments.getBytes(nativeCharset());
        AtomicFile.replace(cache.resolve("java.args"), file -> Files.write(file, content));
        Files.delete(draft);
    }

    private static boolean java(Path arguments, String... more) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "@" + arguments));
        command.addAll(List.of(more));
        Process step = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        arguments.resolveSibling("preparation.log").toFile()))
                .start();
        if (!step.waitFor(STEP_MINUTES, TimeUnit.MINUTES)) {
            step.destroyForcibly();
            return false;
        }
        return step.exitValue() == 0;
    }

    /** DuckDB unpacks its library at every start, unless it finds it beside a jar that lacks it. */
    private static File unpackDuckDb(File jar, Path cache) throws IOException {
        Path slim = cache.resolve(jar.getName());
        try (ZipFile whole = new ZipFile(jar);
                ZipOutputStream classes = new ZipOutputStream(Files.newOutputStream(slim))) {
            for (ZipEntry entry : Collections.list(whole.entries())) {
                if (!entry.getName().startsWith(DUCKDB_LIBRARY)) {
                    classes.putNextEntry(new ZipEntry(entry.getName()));
                    whole.getInputStream(entry).transferTo(classes);
                } else if (entry.getName().equals(DUCKDB_LIBRARY + platform())) {
                    Files.copy(
                            whole.getInputStream(entry),
                            cache.resolve(entry.getName()),
                            StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        return slim.toFile();
    }

    private static String platform() {
        String system = SystemUtils.IS_OS_WINDOWS ? "windows" : SystemUtils.IS_OS_MAC ? "macos" : "linux";
        return system + (SystemUtils.OS_ARCH.equals("aarch64") ? "_arm64" : "_amd64");
    }

    private static String quoted(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** Java reads an argument file in the system's own encoding. */
    private static Charset nativeCharset() {
        return Charset.forName(System.getProperty("native.encoding"));
    }
}
