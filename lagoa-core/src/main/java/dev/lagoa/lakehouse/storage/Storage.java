package dev.lagoa.lakehouse.storage;

import dev.lagoa.util.Locations;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Where a lakehouse's files are. Locations are written as Hadoop writes them: a scheme, then the path unescaped. */
public interface Storage {
    /** A file or folder. */
    record Entry(String location, boolean isFolder, long size, long modified) {
        public String name() {
            return Locations.name(location);
        }
    }

    FileIO fileIo();

    /** What a folder holds; nothing if it does not exist. */
    List<Entry> list(String folder) throws IOException;

    /** The names alone, which can be much quicker. */
    default List<String> names(String folder) throws IOException {
        return list(folder).stream().map(Entry::name).toList();
    }

    /** The files in a folder and in all those below it. */
    default List<Entry> filesUnder(String folder) throws IOException {
        List<Entry> files = new ArrayList<>();
        for (Entry entry : list(folder)) {
            files.addAll(entry.isFolder() ? filesUnder(entry.location()) : List.of(entry));
        }
        return files;
    }

    boolean exists(String location) throws IOException;

    InputStream open(String location) throws IOException;

    /** Saves a text, making its folder. The file appears whole or not at all, and is left alone if it is there. */
    default void write(String location, String text) throws IOException {
        if (!exists(location)) {
            fileIo().mkdirs(location.substring(0, location.lastIndexOf('/')));
            fileIo().newOutputFile(location).writeAtomically(iterate(List.of(text)), false);
        }
    }

    /** Moves a file, making its new folder, and returns once its bytes are safely stored. */
    void moveDurably(String from, String to) throws IOException;

    /** Writes an empty file, making its folder, so that the file's time is now. */
    void touch(String location) throws IOException;

    void deleteTree(String location) throws IOException;

    /** The location on this machine, where DuckDB can reach it. */
    Optional<Path> localPath(String location);

    /** A list in the form that Kernel takes. */
    static <T> CloseableIterator<T> iterate(List<T> items) {
        Iterator<T> each = items.iterator();
        return new CloseableIterator<>() {
            @Override
            public boolean hasNext() {
                return each.hasNext();
            }

            @Override
            public T next() {
                return each.next();
            }

            @Override
            public void close() {}
        };
    }
}
