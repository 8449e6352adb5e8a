package dev.lagoa.lakehouse.storage;

import dev.lagoa.util.Disk;
import dev.lagoa.util.Locations;
import dev.lagoa.util.LockFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells other processes that some work is running. On this machine it is a locked file, which the system frees however
 * its process ends. At a URL it is a {@link RenewedLease}.
 */
public final class Lease implements Closeable {
    /**
     * Work that is running, or that died and left its files behind.
     *
     * @param isRunning whether it may still commit, and so needs its files
     * @param isAwake whether it has lately shown that it runs, and so is worth waiting for
     */
    public record Holder(String id, Instant since, boolean isRunning, boolean isAwake) {
        /** Whether it is work of this kind that others must keep clear of. */
        public boolean excludes(String kind) {
            return isAwake && id.startsWith(kind);
        }
    }

    private static final String LOCK = ".lock";

    /** The leases of this process. */
    private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

    private final String id;
    private final Closeable mark;

    private Lease(String id, Closeable mark) {
        this.id = id;
        this.mark = mark;
        HELD.add(id);
    }

    public static Lease take(Storage storage, String folder, String id) throws IOException {
        String stem = folder + "/" + id;
        return new Lease(
                id, Locations.isLocal(stem) ? lock(Locations.path(stem + LOCK), id) : new RenewedLease(storage, stem));
    }

    /** Whether this process has a write to any lakehouse that is neither committed nor cleaned up. */
    public static boolean anyHeld() {
        return !HELD.isEmpty();
    }

    public static List<Holder> holders(Storage storage, String folder) throws IOException {
        List<Storage.Entry> entries = storage.list(folder);
        if (!Locations.isLocal(folder)) {
            return RenewedLease.holders(entries, HELD);
        }
        List<Holder> holders = new ArrayList<>();
        for (Storage.Entry entry : entries) {
            if (entry.name().endsWith(LOCK)) {
                String id = idOf(entry.name());
                boolean held = LockFile.isHeld(Locations.path(entry.location()));
                holders.add(new Holder(id, Instant.ofEpochMilli(entry.modified()), held, held));
            }
        }
        return holders;
    }

    /** Whose entry of the staging folder this is. */
    public static String idOf(String name) {
        return name.replaceFirst("\\..*", "");
    }

    @Override
    public void close() throws IOException {
        try {
            mark.close();
        } finally {
            HELD.remove(id);
        }
    }

    private static Closeable lock(Path file, String id) throws IOException {
        LockFile lock = LockFile.create(
                file, Disk.createFolders(file.resolveSibling("")).resolve(id + ".new"));
        return () -> {
            try (lock) {
                Files.deleteIfExists(file);
            }
        };
    }
}
