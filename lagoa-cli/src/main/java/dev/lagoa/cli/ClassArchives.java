package dev.lagoa.cli;

import dev.lagoa.cli.resident.Client;
import dev.lagoa.util.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/**
 * Records the classes that the client and a typical run load, in archives that Java maps at its start. It runs in the
 * background. An archive only speeds up the start, so a failure to make one is ignored.
 */
public final class ClassArchives {
    /** Until this file exists, the launcher has each command make sure that the recording is under way. */
    private static final String RECORDED = "recorded";

    private static final String LOCK = "recording";
    private static final long STEP_MINUTES = 30;

    private ClassArchives() {}

    /** Starts the recording, unless it is running or done. */
    static void start(Path cache) throws IOException {
        Path lock = cache.resolve(LOCK);
        if (Files.exists(cache.resolve(RECORDED)) || (Files.exists(lock) && LockFile.isHeld(lock))) {
            return;
        }
        List<String> command = new ArrayList<>(
                Files.isExecutable(Path.of("/usr/bin/nice")) ? List.of("/usr/bin/nice", "-n", "19") : List.of());
        command.addAll(ArgumentFile.lagoa(cache).command("-Xint", ClassArchives.class.getName(), cache.toString()));
        launch(command, cache);
    }

    /** Takes the folder that {@link FirstRun} filled. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path cache = Path.of(args[0]);
        Optional<LockFile> lock = LockFile.tryTake(cache.resolve(LOCK));
        if (lock.isEmpty() || Files.exists(cache.resolve(RECORDED))) {
            return;
        }
        // The resident process that this client starts leaves when its folder goes.
        Path sockets = Files.createTempDirectory("lagoa-");
        List<String> asTheLauncher =
                new ArrayList<>(List.of(Client.class.getName(), sockets.toString(), "", "terminal"));
        asTheLauncher.addAll(ArgumentFile.lagoa(cache).command("--", "--version"));
        record(ArgumentFile.client(cache), asTheLauncher);
        FileUtils.deleteQuietly(sockets.toFile());
        record(ArgumentFile.lagoa(cache), List.of("-XX:TieredStopAtLevel=1", TrainingRun.class.getName()));
        Files.createFile(cache.resolve(RECORDED));
        lock.get().close();
    }

    private static void record(ArgumentFile jvm, List<String> training) throws IOException, InterruptedException {
        Path cache = jvm.path().resolveSibling("");
        Path classes = Path.of(jvm.path() + ".classes");
        Path archive = Path.of(jvm.path() + ".jsa");
        String use = "-XX:SharedArchiveFile=" + archive;
        if (jvm.has(use)) {
            return;
        }
        List<String> run = new ArrayList<>(jvm.command("-XX:DumpLoadedClassList=" + classes));
        run.addAll(training);
        if (succeeds(run, cache)
                && succeeds(jvm.command("-Xshare:dump", "-XX:SharedClassListFile=" + classes, use), cache)) {
            jvm.add(use);
        }
    }

    private static boolean succeeds(List<String> command, Path cache) throws IOException, InterruptedException {
        Process step = launch(command, cache);
        if (!step.waitFor(STEP_MINUTES, TimeUnit.MINUTES)) {
            step.destroyForcibly();
            return false;
        }
        return step.exitValue() == 0;
    }

    /** In the cache, so that it keeps no folder of the user's from being deleted. */
    private static Process launch(List<String> command, Path cache) throws IOException {
        return new ProcessBuilder(command)
                .directory(cache.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        cache.resolve("preparation.log").toFile()))
                .start();
    }
}
