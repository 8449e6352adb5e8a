package dev.lagoa.engine.spark;

import dev.lagoa.engine.localfs.JdkFileSystem;
import dev.lagoa.engine.rows.Scala;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.LagoaException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.execution.datasources.FileStatusCache;

/**
 * One command's hold on Spark's context, of which a process has one. The context stops when the last command lets go, so
 * that no cached table, added jar or credential passes to a later one.
 */
public final class SharedContext implements AutoCloseable {
    private static final Set<SharedContext> HOLDERS = new HashSet<>();

    private final String jobTag = UUID.randomUUID().toString();
    private final Path folder;
    private boolean closed;

    public SharedContext(Path folder) {
        this.folder = folder;
    }

    /** Starts a session with a catalog, settings and working folder of its own. */
    public SparkSession start(EngineSettings settings, Path scratch, Consumer<SparkSessionExtensions> extensions) {
        synchronized (HOLDERS) {
            // A warm-up thread may get here after its command has ended.
            if (closed) {
                throw LagoaException.of("CANCELLED");
            }
            HOLDERS.add(this);
            DeltaLog.clearCache();
            if (SparkContext$.MODULE$.getActive().isEmpty()) {
                // A context passes the settings that it started with to every session, so it gets none of a command's.
                SparkSessions.start(EngineSettings.of(settings.choice()), scratch, none -> {});
            }
            SparkSession session = SparkSessions.builder(settings, scratch, extensions)
                    .config(JdkFileSystem.WORKING_FOLDER, folder.toString())
                    .create();
            SparkSession.setActiveSession(session);
            return session;
        }
    }

    /** Marks the jobs that this thread starts as this command's. */
    public void tagJobs(SparkContext context) {
        if (!context.getJobTags().contains(jobTag)) {
            context.clearJobTags();
            context.addJobTag(jobTag);
        }
    }

    public void cancelJobs() {
        Scala.optional(SparkContext$.MODULE$.getActive())
                .filter(context -> !context.isStopped())
                .ifPresent(context -> context.cancelJobsWithTag(jobTag));
    }

    @Override
    public void close() {
        synchronized (HOLDERS) {
            closed = true;
            if (HOLDERS.remove(this) && HOLDERS.isEmpty()) {
                DeltaLog.clearCache();
                SparkSessions.stop();
                FileStatusCache.resetForTesting();
                Uncheck.run(FileSystem::closeAll);
            }
        }
    }
}
