package dev.lagoa.util;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** An atomic write for Delta's log, which takes a stream, must outlast a power cut, and may forbid overwriting. */
public final class AtomicFile implements Closeable {
    private final Path target;
    private final Path hidden;
    private final boolean overwrite;
    private final OutputStream stream;
    private boolean published;

    public AtomicFile(Path target, boolean overwrite) throws IOException {
        this.target = target;
        this.overwrite = overwrite;
        hidden = AtomicFiles.draftOf(target);
        stream = new BufferedOutputStream(Files.newOutputStream(hidden));
    }

    public OutputStream stream() {
        return stream;
    }

    /**
     * Gives the file its name.
     *
     * @throws java.nio.file.FileAlreadyExistsException if it may not overwrite and another writer, in any process, came first
     */
    public void publish() throws IOException {
        if (published) {
            return;
        }
        stream.close();
        Disk.sync(hidden);
        if (overwrite) {
            Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
        } else if (File.separatorChar == '\\') {
            // Windows refuses to rename onto a name in use, on every kind of drive.
            Files.move(hidden, target);
        } else {
            // A rename would replace a file that appeared since it was checked for; a link cannot.
            Files.createLink(target, hidden);
        }
        published = true;
        Disk.sync(requireNonNull(target.getParent()));
    }

    @Override
    public void close() throws IOException {
        try {
            stream.close();
        } finally {
            Files.deleteIfExists(hidden);
        }
    }
}
