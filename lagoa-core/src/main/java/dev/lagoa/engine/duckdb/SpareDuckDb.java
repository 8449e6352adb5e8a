package dev.lagoa.engine.duckdb;

import com.google.common.util.concurrent.MoreExecutors;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Opens the next command's database between commands, since opening and closing one takes as long as a small query. No
 * database serves twice.
 */
public final class SpareDuckDb implements AutoCloseable {
    private final ExecutorService background = Executors.newSingleThreadExecutor();
    private @Nullable DuckDb spare;

    /** An empty database that spills under this folder. */
    public DuckDb take(Path scratch) {
        DuckDb taken = takeSpare();
        if (taken == null) {
            return new DuckDb(scratch, Map.of());
        }
        taken.spillUnder(scratch);
        return taken;
    }

    /** In the background, runs a command's clean-up and opens another database. */
    public void renewAfter(Runnable cleanUp) {
        background.execute(cleanUp);
        background.execute(this::renew);
    }

    /** Waits for the clean-ups. */
    @Override
    public void close() {
        MoreExecutors.shutdownAndAwaitTermination(background, 1, TimeUnit.MINUTES);
    }

    private synchronized @Nullable DuckDb takeSpare() {
        DuckDb taken = spare;
        spare = null;
        return taken;
    }

    private synchronized void renew() {
        if (spare == null) {
            spare = new DuckDb(FileUtils.getTempDirectory().toPath(), Map.of());
        }
    }
}
