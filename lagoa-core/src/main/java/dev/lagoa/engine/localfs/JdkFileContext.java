package dev.lagoa.engine.localfs;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;

/** The same files through Hadoop's other interface, by which Delta writes its checksums. */
public final class JdkFileContext extends DelegateToFileSystem {
    public JdkFileContext(URI uri, Configuration configuration) throws IOException, URISyntaxException {
        super(uri, new JdkFiles(), configuration, "file", false);
    }

    @Override
    public boolean isValidName(String name) {
        return true;
    }
}
