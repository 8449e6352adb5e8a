package dev.lagoa.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** What some tests need beyond the checkout. They skip without it, except under CI, where they fail. */
public final class Prerequisites {
    private Prerequisites() {}

    public static Path checkout() {
        return Path.of(System.getProperty("lagoa.checkout"));
    }

    /** A file or folder of the reference data that lies beside the checkout. */
    public static Path shared(String path) {
        Path found = checkout().resolveSibling("shared").resolve(path);
        require(Files.exists(found), found + " is absent");
        return found;
    }

    /** A Python that has PySpark and deltalake. */
    public static Path python() {
        String python = System.getenv("LAGOA_PYTHON");
        require(python != null && Files.isExecutable(Path.of(python)), "LAGOA_PYTHON names no Python");
        return Path.of(python);
    }

    public static void require(boolean present, String problem) {
        if (!present && "true".equals(System.getenv("CI"))) {
            throw new AssertionError(problem);
        }
        Assumptions.assumeTrue(present, problem);
    }
}
