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
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells other processes that some work is running. On this machine it is a locked file, which the system frees however
 * its process ends. At a URL it is a {@link RenewedLease}.
 */
final class Lease implements Closeable {
    /**
     * Work that is running, or that died and left its files behind.
     *
     * @param isRunning whether it may still commit, and so needs its files
     * @param isAwake whether it has lately shown that it runs, and so is worth waiting for
     */
    record Holder(String id, Instant since, boolean isRunning, boolean isAwake) {
        /** Whether it is work of this kind that others must keep clear of. */
        boolean excludes(String kind) {
            return isAwake && id.startsWith(kind);
        }
    }

    private static final String LOCK = ".lock";

    /** Merely closing a file that this process has locked would free the lock, so its own are never opened. */
    private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

    private final String id;
    private final Optional<Path> file;
    private @Nullable Closeable mark;

    private Lease(String id, Optional<Path> file) {
        this.id = id;
        this.file = file;
    }

    static Lease take(Lakehouse lakehouse, String id) throws IOException {
        String stem = lakehouse.stagingLocation() + "/" + id;
        Lease lease = new Lease(id, lakehouse.storage().localPath(stem + LOCK));
        HELD.add(id);
        try {
            if (lease.file.isPresent()) {
                lease.lock(lease.file.get());
            } else {
                lease.mark = new RenewedLease(lakehouse.storage(), stem);
            }
            return lease;
        } catch (IOException | RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    static boolean anyHeld() {
        return !HELD.isEmpty();
    }

    static List<Holder> holders(Lakehouse lakehouse) throws IOException {
        List<Storage.Entry> entries = lakehouse.storage().list(lakehouse.stagingLocation());
        if (lakehouse.localPath().isEmpty()) {
            return RenewedLease.holders(entries, HELD);
        }
        List<Holder> holders = new ArrayList<>();
        for (Storage.Entry entry : entries) {
            if (entry.name().endsWith(LOCK)) {
                String id = idOf(entry.name());
                boolean held = HELD.contains(id) || isLocked(LocalStorage.path(entry.location()));
                holders.add(new Holder(id, Instant.ofEpochMilli(entry.modified()), held, held));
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
        try (Closeable unused = mark) {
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
        mark = opened;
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
