package dev.lagoa.engine.localfs;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;

/** What {@code file:} means to Spark. It keeps no {@code .crc} files, which other writers would leave out of date. */
public final class JdkFileSystem extends LocalFileSystem {
    /** The setting for where relative paths start, if not at the process's own folder. */
    public static final String WORKING_FOLDER = "lagoa.working.folder";

    public JdkFileSystem() {
        super(new JdkFiles());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }

    @Override
    public void initialize(URI name, Configuration settings) throws IOException {
        super.initialize(name, settings);
        // Read raw, since Hadoop would take a ${...} in a folder's name for a variable.
        Optional.ofNullable(settings.getRaw(WORKING_FOLDER))
                .ifPresent(folder -> setWorkingDirectory(new org.apache.hadoop.fs.Path(new File(folder).toURI())));
    }
}
