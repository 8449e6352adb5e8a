package dev.lagoa.util;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;

/** A lock between processes, which the system frees however its process ends. */
public final class LockFile implements Closeable {
    /** Closing any channel of a file drops the process's lock on it, so a held file is never opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private LockFile(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Locks a file in a folder that exists. Gives nothing if another holds it. A failure leaves it free. */
    public static Optional<LockFile> tryTake(Path file) throws IOException {
        return tryTake(file, file);
    }

    /** Makes a file with a name that nobody else uses. It is locked as a draft, so nobody ever finds it free. */
    public static LockFile create(Path file, Path draft) throws IOException {
        LockFile lock = tryTake(file, draft).orElseThrow(() -> new FileAlreadyExistsException(file.toString()));
        try {
            Files.move(draft, file);
            return lock;
        } catch (IOException e) {
            IOUtils.closeQuietly(lock);
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** Whether any process holds the lock. A file that has just gone counts as held, since its holder ended well. */
    public static boolean isHeld(Path file) throws IOException {
        if (HELD.contains(identity(file))) {
            return true;
        }
        try (FileChannel probe = FileChannel.open(file, StandardOpenOption.READ)) {
            return probe.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException | OverlappingFileLockException justEnded) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(file);
        }
    }

    private static Optional<LockFile> tryTake(Path file, Path opened) throws IOException {
        Path identity = identity(file);
        if (!HELD.add(identity)) {
            return Optional.empty();
        }
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(opened, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = channel.tryLock() != null;
            return locked ? Optional.of(new LockFile(identity, channel)) : Optional.empty();
        } finally {
            if (!locked) {
                IOUtils.closeQuietly(channel);
                HELD.remove(identity);
            }
        }
    }

    private static Path identity(Path file) throws IOException {
        return file.toAbsolutePath().resolveSibling("").toRealPath().resolve(file.getFileName());
    }
}
