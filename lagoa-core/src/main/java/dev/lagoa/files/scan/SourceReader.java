package dev.lagoa.files.scan;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.files.FileFormat;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.SourceSpec;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;

/** A source's files as one typed table, on whichever engine is in use. */
public final class SourceReader {
    private final ReadOptions options;
    private final Engines engines;
    private final List<String> listingNotes = new ArrayList<>();
    private final List<SourceFile> files;
    private SourceHistory history = SourceHistory.of(new StructType());
    private boolean onDriver;

    /** @param stored the columns of the table that the rows are for, whose types are kept; empty for a new table */
    public SourceReader(SourceSpec source, StructType stored, Engines engines) {
        this.options = source.options();
        this.history = SourceHistory.of(stored);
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
                        .map(file -> ParquetFiles.traitsOf(ParquetFooter.read(file), options))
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
                if (guess != null && !e.condition().equals(SplitReader.WRONG_GUESS)) {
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
            // An inferred type fits by the survey's own account; one that was set has to be tried.
            run(
                    plan,
                    false,
                    rows -> engines.collect(engines.query(
                            "SELECT count(*) FROM t", Map.of("t", rows.parts().get(0)))),
                    note -> {});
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
                rows(plan.schema(), plan.tasks(), new ArrayList<>()),
                surveys.stream().mapToLong(FileSurvey::rows).sum(),
                surveys.stream().map(SourceReader::describe).toList(),
                conventions,
                notes);
    }

    private static String describe(FileSurvey survey) {
        SourceFile file = survey.file();
        long line = survey.layout().headerLine();
        return "%s: %s%s, %s"
                .formatted(
                        file.name(),
                        survey.dialect().describe(),
                        line > 0 ? ", header on " + file.lineWord() + " " + line : "",
                        survey.rows() == 1 ? "1 row" : survey.rows() + " rows");
    }

    private boolean isParquet() {
        List<SourceFile> parquet = files.stream()
                .filter(file -> FileFormat.of(file, options) == FileFormat.PARQUET)
                .toList();
        if (!parquet.isEmpty() && parquet.size() < files.size()) {
            throw parquet.get(0)
                    .error(
                            "UNRELATED_FILES",
                            "Parquet files cannot share a source with other formats. Choose one kind, as with *.parquet.");
        }
        return !parquet.isEmpty();
    }

    private List<FileSurvey> survey(boolean whole) {
        ReadOptions given = options;
        List<FileSurvey> surveys = EachFile.read(files, engines, file -> survey(file, given, whole));
        for (FileSurvey survey : surveys) {
            LastValue earlier = history.endings().get(survey.file().name());
            if (earlier != null && !options.allowUnterminated()) {
                TruncationCheck.requireWhole(survey, earlier);
            }
        }
        return surveys;
    }

    private static FileSurvey survey(SourceFile file, ReadOptions options, boolean whole) {
        return whole ? Surveyor.whole(file, options) : Surveyor.quick(file, options);
    }

    private <T> T run(TablePlan plan, boolean apart, Function<SourceRows, T> work, Consumer<String> notes) {
        List<List<FilePlan.Task>> groups = apart
                ? files.stream()
                        .map(file -> plan.tasks().stream()
                                .filter(task -> task.plan().file().equals(file))
                                .toList())
                        .toList()
                : List.of(plan.tasks());
        List<DuckFeed> feeds = new ArrayList<>();
        T result;
        try {
            result = work.apply(new SourceRows(
                    groups.stream()
                            .map(tasks -> rows(plan.schema(), tasks, feeds))
                            .toList(),
                    plan.traits()));
        } catch (Exception e) {
            // Spark throws checked exceptions that it does not declare.
            throw Failures.explain(feeds.stream()
                    .<Exception>flatMap(feed -> feed.failure().stream())
                    .findFirst()
                    .orElse(e));
        }
        plan.notes().forEach(notes);
        return result;
    }

    /** A feed that is made for DuckDB is added to {@code feeds}. */
    private Rows rows(StructType schema, List<FilePlan.Task> tasks, List<DuckFeed> feeds) {
        if (tasks.isEmpty()) {
            return new Rows.InMemory(schema, List.of());
        }
        if (engines.prefersSpark() && onDriver) {
            return SparkFeed.here(schema, tasks);
        }
        if (engines.prefersSpark()) {
            return new Rows.OnSpark(SparkFeed.frame(engines.spark(), schema, tasks), "Spark was asked for");
        }
        DuckFeed feed = new DuckFeed(schema, tasks);
        feeds.add(feed);
        return feed.rows(engines.duckDb());
    }
}
