package dev.lagoa.lakehouse;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where a lakehouse's files are. Locations are written as Hadoop writes them: a scheme, then the path unescaped. */
interface Storage {
    /** A file or folder. */
    record Entry(String location, boolean isFolder, long size, long modified) {
        String name() {
            return location.substring(location.lastIndexOf('/') + 1);
        }
    }

    FileIO fileIo();

    /** What a folder holds; nothing if it does not exist. */
    List<Entry> list(String folder) throws IOException;

    /** Moves a file, making its new folder, and returns once its bytes are safely stored. */
    void moveDurably(String from, String to) throws IOException;

    void deleteTree(String location) throws IOException;

    /** The location on this machine, where DuckDB can reach it. */
    Optional<Path> localPath(String location);
}
