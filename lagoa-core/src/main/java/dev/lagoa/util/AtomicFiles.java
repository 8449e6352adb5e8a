package dev.lagoa.util;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.apache.commons.io.function.IOFunction;

/** Writes a local file under a hidden name and then renames it, so that it appears whole or not at all. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Has the writer make the file at the path that it is given, and gives the writer's result. Makes the folder. */
    public static <T> T replace(Path target, IOFunction<Path, T> writer) throws IOException {
        Path draft = draftOf(target);
        try {
            T result = writer.apply(draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public static void writeString(Path target, String text) throws IOException {
        replace(target, draft -> Files.writeString(draft, text));
    }

    static Path draftOf(Path target) throws IOException {
        return Disk.createFolders(requireNonNull(target.toAbsolutePath().getParent()))
                .resolve("." + UUID.randomUUID() + ".tmp");
    }
}
