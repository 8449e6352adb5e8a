package dev.lagoa.lakehouse;

import dev.lagoa.engine.localfs.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells other processes that some work is running. On this machine it is a locked file, which the system frees however
 * its process ends. Elsewhere there are no locks, and a write counts as running until its staging folder is a week old.
 */
final class Lease implements Closeable {
    /** Work that is running, or that died and left its files behind. */
    record Holder(String id, Instant since, boolean isRunning) {}

    private static final String LOCK = ".lock";
    private static final Duration LONGEST_UNLOCKED_WORK = Duration.ofDays(7);

    /** Merely closing a file that this process has locked would free the lock, so its own are never opened. */
    private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

    private final String id;
    private final Optional<Path> file;
    private @Nullable FileChannel channel;

    private Lease(String id, Optional<Path> file) {
        this.id = id;
        this.file = file;
    }

    static Lease take(Lakehouse lakehouse, String id) throws IOException {
        Lease lease = new Lease(id, lakehouse.storage().localPath(lakehouse.stagingLocation() + "/" + id + LOCK));
        HELD.add(id);
        try {
            if (lease.file.isPresent()) {
                lease.lock(lease.file.get());
            }
            return lease;
        } catch (IOException e) {
            lease.close();
            throw e;
        }
    }

    static boolean anyHeld() {
        return !HELD.isEmpty();
    }

    static List<Holder> holders(Lakehouse lakehouse) throws IOException {
        List<Holder> holders = new ArrayList<>();
        for (Storage.Entry entry : lakehouse.storage().list(lakehouse.stagingLocation())) {
            Optional<Path> local = lakehouse.storage().localPath(entry.location());
            Instant since = Instant.ofEpochMilli(entry.modified());
            if (local.isEmpty()) {
                holders.add(new Holder(
                        entry.name(), since, since.plus(LONGEST_UNLOCKED_WORK).isAfter(Instant.now())));
            } else if (entry.name().endsWith(LOCK)) {
                String id = idOf(entry.name());
                holders.add(new Holder(id, since, HELD.contains(id) || isLocked(local.get())));
            }
        }
        return holders;
    }

    /** Whose entry of the staging folder this is. */
    static String idOf(String name) {
        return name.replaceFirst("\\..*", "");
    }

    @Override
    public void close() throws IOException {
        try (FileChannel unused = channel) {
            if (file.isPresent()) {
                Files.deleteIfExists(file.get());
                Files.deleteIfExists(unnamed(file.get()));
            }
        } finally {
            HELD.remove(id);
        }
    }

    /** The file gets its name once it is locked, so nobody finds it free in between. */
    private void lock(Path named) throws IOException {
        Disk.createFolders(named.resolveSibling(""));
        FileChannel opened = FileChannel.open(unnamed(named), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        channel = opened;
        opened.lock();
        Files.move(unnamed(named), named);
    }

    private Path unnamed(Path named) {
        return named.resolveSibling(id + ".new");
    }

    private static boolean isLocked(Path file) throws IOException {
        try (FileChannel probe = FileChannel.open(file, StandardOpenOption.READ)) {
            return probe.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException | OverlappingFileLockException justEnded) {
            return true;
        }
    }
}
