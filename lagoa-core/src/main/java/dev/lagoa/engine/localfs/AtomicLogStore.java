package dev.lagoa.engine.localfs;

import dev.lagoa.util.AtomicFile;
import io.delta.storage.HadoopFileSystemLogStore;
import java.io.File;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Spark's commits on this machine. Delta's own store checks and then renames, which two processes can both do. */
public final class AtomicLogStore extends HadoopFileSystemLogStore {
    public AtomicLogStore(Configuration configuration) {
        super(configuration);
    }

    @Override
    public void write(Path path, Iterator<String> lines, Boolean overwrite, Configuration configuration)
            throws IOException {
        AtomicFile.writeLines(new File(path.toUri().getPath()).toPath(), lines, overwrite);
    }

    /** Makes Delta write a checkpoint under another name first. */
    @Override
    public Boolean isPartialWriteVisible(Path path, Configuration configuration) {
        return true;
    }
}
