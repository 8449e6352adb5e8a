package dev.lagoa.files.scan;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Engine;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.files.FileFormat;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.files.cells.RecordReader;
import dev.lagoa.files.schema.FilePlan;
import dev.lagoa.files.schema.FileTraits;
import dev.lagoa.files.schema.SourceHistory;
import dev.lagoa.files.schema.TablePlan;
import dev.lagoa.files.survey.FileSurvey;
import dev.lagoa.files.survey.LastValue;
import dev.lagoa.files.survey.Surveyor;
import dev.lagoa.files.survey.TruncationCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A source's files as one typed table, on whichever engine is in use. */
public final class SourceReader {
    private final ReadOptions options;
    private final Engines engines;
    private final List<String> listingNotes = new ArrayList<>();
    private final List<SourceFile> files;
    private SourceHistory history = SourceHistory.NONE;
    private boolean onDriver;

    public SourceReader(SourceSpec source, Engines engines) {
        this.options = source.options();
        this.engines = engines;
        this.files = source.files(listingNotes::add);
    }

    /** A reader of files that are already listed. */
    public SourceReader(List<SourceFile> files, ReadOptions options, Engines engines) {
        this.options = options;
        this.engines = engines;
        this.files = List.copyOf(files);
    }

    /** For a table that has loaded files before. */
    public SourceReader after(SourceHistory earlier) {
        history = earlier;
        return this;
    }

    /** For a small file that a cluster's executors may not see. */
    public SourceReader onDriver() {
        onDriver = true;
        return this;
    }

    /**
     * Gives the rows to {@code work}, which must read them all and leave nothing behind if they fail. A large file is
     * typed from its start and checked as it is read; if the rest proves that wrong, the file is surveyed whole and
     * {@code work} runs again.
     */
    public <T> T read(Function<Rows, T> work, Consumer<String> notes) {
        return readTogether(whole -> work.apply(whole.parts().get(0)), notes);
    }

    /** Like {@link #read}, with what was found of each file. */
    public <T> T readTogether(Function<SourceRows, T> work, Consumer<String> notes) {
        return read(false, work, notes);
    }

    /** Like {@link #readTogether}, with each file's rows apart. They are still typed together. */
    public <T> T readEach(Function<SourceRows, T> work, Consumer<String> notes) {
        return read(true, work, notes);
    }

    /** What each file shows of itself. It reads only the start of a large one. */
    public List<FileTraits> traits() {
        return isParquet()
                ? files.stream()
                        .map(file -> ParquetFooter.read(file).traits(options))
                        .toList()
                : survey(false).stream()
                        .map(survey -> TablePlan.traitsOf(survey, options))
                        .toList();
    }

    private <T> T read(boolean apart, Function<SourceRows, T> work, Consumer<String> notes) {
        listingNotes.forEach(notes);
        if (isParquet()) {
            ParquetFiles parquet = new ParquetFiles(files, options, history, engines);
            Detection whole = parquet.detect();
            whole.notes().forEach(notes);
            return work.apply(new SourceRows(apart ? parquet.rowsOfEach() : List.of(whole.rows()), parquet.traits()));
        }
        List<FileSurvey> surveys = survey(false);
        if (!surveys.stream().allMatch(FileSurvey::whole)) {
            TablePlan guess = null;
            try {
                guess = TablePlan.of(surveys, options, history);
                return run(guess, apart, work, notes);
            } catch (LagoaException e) {
                if (guess != null && !e.condition().equals(RecordReader.WRONG_GUESS)) {
                    throw e;
                }
            }
            surveys = survey(true);
        }
        return run(TablePlan.of(surveys, options, history), apart, work, notes);
    }

    /** Reads every file through, and writes nothing. */
    public Detection detect() {
        if (isParquet()) {
            return new ParquetFiles(files, options, history, engines).detect();
        }
        List<FileSurvey> surveys = survey(true);
        TablePlan plan = TablePlan.of(surveys, options, history);
        if (!options.types().isEmpty()) {
            // The survey has shown that the inferred types fit. A type that the user set is checked by reading.
            Function<Rows, Rows> count = rows -> engines.query("SELECT count(*) FROM t", Map.of("t", rows));
            run(plan, false, rows -> engines.collect(count.apply(rows.parts().get(0))), note -> {});
        }
        List<String> notes = new ArrayList<>(listingNotes);
        notes.addAll(plan.notes());
        List<String> conventions = IntStream.range(0, plan.schema().size())
                .mapToObj(column -> plan.files().stream()
                        .map(file -> file.readings().get(column).describe())
                        .filter(words -> !words.isEmpty())
                        .distinct()
                        .collect(joining("; ")))
                .toList();
        return new Detection(
                rows(plan.schema(), plan.tasks(), new AtomicReference<>()),
                surveys.stream().mapToLong(FileSurvey::rows).sum(),
                surveys.stream().map(FileSurvey::describe).toList(),
                conventions,
                notes);
    }

    /** Runs a task on many files at once. Small ones are read here, since a Spark job would take longer than they do. */
    public static <T> List<T> onEach(List<SourceFile> files, Engines engines, Engine.Task<SourceFile, T> task) {
        boolean large = files.stream().mapToLong(SourceFile::size).sum() > Surveyor.SMALL_BYTES;
        return (large ? engines.engine() : engines.localEngine()).map(files, task);
    }

    private boolean isParquet() {
        List<SourceFile> parquet = files.stream()
                .filter(file -> FileFormat.of(file, options) == FileFormat.PARQUET)
                .toList();
        if (!parquet.isEmpty() && parquet.size() < files.size()) {
            throw parquet.get(0).error("UNRELATED_FILES.MIXED_FORMATS");
        }
        return !parquet.isEmpty();
    }

    private List<FileSurvey> survey(boolean whole) {
        ReadOptions given = options;
        List<FileSurvey> surveys =
                onEach(files, engines, file -> whole ? Surveyor.whole(file, given) : Surveyor.quick(file, given));
        for (FileSurvey survey : surveys) {
            LastValue earlier = history.endings().get(survey.file().name());
            if (earlier != null && !options.allowUnterminated()) {
                TruncationCheck.requireWhole(survey, earlier);
            }
        }
        return surveys;
    }

    private <T> T run(TablePlan plan, boolean apart, Function<SourceRows, T> work, Consumer<String> notes) {
        Stream<List<FilePlan.Task>> groups = apart ? files.stream().map(plan::tasksOf) : Stream.of(plan.tasks());
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        T result;
        try {
            List<Rows> parts =
                    groups.map(tasks -> rows(plan.schema(), tasks, failure)).toList();
            result = work.apply(new SourceRows(parts, plan.traits()));
        } catch (Exception e) {
            // Spark throws checked exceptions that it does not declare.
            throw Failures.explain(Objects.requireNonNullElse(failure.get(), e));
        }
        plan.notes().forEach(notes);
        return result;
    }

    /** A failure inside DuckDB's scan of the rows is put in {@code failure}. */
    private Rows rows(
            StructType schema, List<FilePlan.Task> tasks, AtomicReference<@Nullable RuntimeException> failure) {
        if (tasks.isEmpty()) {
            return new Rows.InMemory(schema, List.of());
        }
        return onDriver
                ? SparkFeed.collectLocally(schema, tasks)
                : engines.engine()
                        .read(
                                duckDb -> new DuckFeed(schema, tasks, failure).rows(duckDb),
                                () -> SparkFeed.frame(engines.spark(), schema, tasks));
    }
}
