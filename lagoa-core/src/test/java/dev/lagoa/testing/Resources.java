package dev.lagoa.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** Text files on the tests' class path. */
public final class Resources {
    private Resources() {}

    public static String text(String name) {
        try {
            return IOUtils.resourceToString(name, UTF_8, Resources.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
