package dev.lagoa.engine.localfs;

import org.apache.hadoop.fs.LocalFileSystem;

/** What {@code file:} means to Spark. It keeps no {@code .crc} files, which other writers would leave out of date. */
public final class JdkFileSystem extends LocalFileSystem {
    public JdkFileSystem() {
        super(new JdkFiles());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }
}
