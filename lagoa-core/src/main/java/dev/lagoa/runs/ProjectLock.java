package dev.lagoa.runs;

import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;

/** A lock on a project that holds across processes, and goes when its process does. */
final class ProjectLock implements AutoCloseable {
    /** Closing any channel of a file drops the process's lock on it, so a held file is never opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private ProjectLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Nothing if another holds it. A failure leaves it free for the next try. */
    static Optional<ProjectLock> tryTake(Path project, String name) {
        try {
            Path file = Runs.stateFolder(project).toRealPath().resolve(name + ".lock");
            return HELD.add(file) ? lock(file) : Optional.empty();
        } catch (IOException e) {
            throw new LagoaException(
                    "IO_ERROR",
                    "The project's lock, %s, cannot be taken (%s). Check that it is a file that you may write, or remove it."
                            .formatted(project.resolve(".lagoa").resolve(name + ".lock"), Failures.reason(e)),
                    e);
        }
    }

    private static Optional<ProjectLock> lock(Path file) throws IOException {
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = channel.tryLock() != null;
            return locked ? Optional.of(new ProjectLock(file, channel)) : Optional.empty();
        } finally {
            if (!locked) {
                IOUtils.closeQuietly(channel);
                HELD.remove(file);
            }
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD.remove(file);
        }
    }
}
