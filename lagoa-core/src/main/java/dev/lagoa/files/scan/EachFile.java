package dev.lagoa.files.scan;

import dev.lagoa.engine.Engines;
import dev.lagoa.error.Failures;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.survey.Surveyor;
import java.io.Serializable;
import java.util.List;

/** Reads many files at once: on Spark's executors when Spark runs everything and they are large, else here. */
public final class EachFile {
    /** What is learnt from one file. It travels to an executor, and its result back. */
    public interface Work<T> extends Serializable {
        T on(SourceFile file);
    }

    private EachFile() {}

    public static <T> List<T> read(List<SourceFile> files, Engines engines, Work<T> work) {
        if (engines.prefersSpark() && files.stream().mapToLong(SourceFile::size).sum() > Surveyor.SMALL_BYTES) {
            try {
                return SparkFeed.spread(engines.spark(), files, 1).map(work::on).collect();
            } catch (Exception e) {
                throw Failures.explain(e);
            }
        }
        return files.size() == 1
                ? List.of(work.on(files.get(0)))
                : files.parallelStream().map(work::on).toList();
    }
}
