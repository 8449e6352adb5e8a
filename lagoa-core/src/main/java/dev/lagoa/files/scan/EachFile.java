package dev.lagoa.files.scan;

import dev.lagoa.engine.Engine;
import dev.lagoa.engine.Engines;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.survey.Surveyor;
import java.util.List;

/** Runs a task on many files at once. Small ones are read here, since a Spark job would take longer than they do. */
public final class EachFile {
    private EachFile() {}

    public static <T> List<T> read(List<SourceFile> files, Engines engines, Engine.Task<SourceFile, T> task) {
        boolean large = files.stream().mapToLong(SourceFile::size).sum() > Surveyor.SMALL_BYTES;
        return (large ? engines.engine() : engines.localEngine()).map(files, task);
    }
}
