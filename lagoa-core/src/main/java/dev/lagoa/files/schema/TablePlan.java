package dev.lagoa.files.schema;

import static java.util.stream.Collectors.toSet;

import dev.lagoa.engine.rows.Headers;
import dev.lagoa.files.ColumnNames;
import dev.lagoa.files.Limits;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.survey.FileSurvey;
import dev.lagoa.files.survey.LastValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The table that several files make: its columns, matched by name, and how each file is read into them. */
public record TablePlan(
        StructType schema,
        List<FilePlan> files,
        List<FilePlan.Task> tasks,
        List<FileTraits> traits,
        List<String> notes) {
    public List<FilePlan.Task> tasksOf(SourceFile file) {
        return tasks.stream().filter(task -> task.plan().file().equals(file)).toList();
    }

    /** What the survey says about a file, before any column has a type. */
    public static FileTraits traitsOf(FileSurvey survey, ReadOptions options) {
        List<String> names = namesOf(survey, options, new ArrayList<>());
        List<Integer> named = IntStream.range(0, names.size())
                .filter(i -> !names.get(i).isEmpty())
                .boxed()
                .toList();
        return new FileTraits(
                survey.file(),
                named.stream().map(names::get).toList(),
                named.stream()
                        .filter(i -> survey.columns().get(i).values > 0)
                        .map(i -> ColumnNames.key(names.get(i)))
                        .collect(toSet()),
                survey.rows() == 0,
                LastValue.of(survey),
                Notation.of(named.stream()
                        .map(i -> NotationResolver.provenBy(new FileColumn(survey, i), names.get(i)))
                        .toList()));
    }

    public static TablePlan of(List<FileSurvey> surveys, ReadOptions options, SourceHistory history) {
        StructType stored = history.types();
        List<FileTraits> found =
                surveys.stream().map(survey -> traitsOf(survey, options)).toList();
        Notation notation = history.with(FileTraits.notationOf(found));
        List<String> notes = new ArrayList<>();
        Map<String, String> headers = new LinkedHashMap<>();
        List<Map<String, FileColumn>> columnsOfFiles = new ArrayList<>();
        for (FileSurvey survey : surveys) {
            notes.addAll(survey.notes());
            columnsOfFiles.add(columnsOf(survey, namesOf(survey, options, notes), headers));
        }
        SourceFile first = surveys.get(0).file();
        if (headers.size() > Limits.COLUMNS) {
            throw first.error("LIMIT_EXCEEDED.SOURCE_COLUMNS", Limits.COLUMNS);
        }
        if (headers.isEmpty()) {
            // An empty JSON array names no columns, but says that the table has no rows.
            if (stored.isEmpty()) {
                throw first.error("EMPTY_FILE.NO_RECORDS");
            }
            return new TablePlan(stored, List.of(), List.of(), found, notes);
        }
        RenamedHeaders.check(found, history, options);
        Map<String, DataType> storedTypes = ColumnNames.typesOf(stored);
        Map<String, DataType> declared = history.declaredTypes(options, headers.values(), first);
        List<StructField> fields = new ArrayList<>();
        List<List<ColumnReading>> readings = new ArrayList<>();
        surveys.forEach(survey -> readings.add(new ArrayList<>()));
        headers.forEach((key, header) -> {
            List<FileColumn> parts = columnsOfFiles.stream()
                    .map(columns -> columns.get(key))
                    .filter(Objects::nonNull)
                    .toList();
            ColumnTyper typer =
                    new ColumnTyper(header, parts, options, notation, storedTypes.get(key), declared.get(key), notes);
            DataType type = typer.type();
            fields.add(Headers.field(header, type));
            for (int i = 0; i < surveys.size(); i++) {
                FileColumn part = columnsOfFiles.get(i).get(key);
                readings.get(i).add(part == null ? ColumnReading.ABSENT : typer.reading(part, type));
            }
        });
        StructType schema = new StructType(fields.toArray(StructField[]::new));
        List<FilePlan> files = new ArrayList<>();
        List<FilePlan.Task> tasks = new ArrayList<>();
        List<FileTraits> traits = new ArrayList<>();
        for (int i = 0; i < surveys.size(); i++) {
            FilePlan file = plan(surveys.get(i), options, schema, readings.get(i), notes);
            files.add(file);
            traits.add(withAssumptions(found.get(i), surveys.get(i), file));
            surveys.get(i).splits().forEach(split -> tasks.add(new FilePlan.Task(file, split)));
        }
        return new TablePlan(schema, files, tasks, traits, notes);
    }

    /** The file's notation, with what was assumed for the values that it leaves ambiguous. */
    private static FileTraits withAssumptions(FileTraits found, FileSurvey survey, FilePlan plan) {
        List<Notation> notations = new ArrayList<>(List.of(found.notation()));
        for (int i = 0; i < plan.readings().size(); i++) {
            ColumnReading reading = plan.readings().get(i);
            if (reading.index() >= 0) {
                String name = plan.schema().fields()[i].name();
                notations.add(NotationResolver.assumedBy(new FileColumn(survey, reading.index()), name, reading));
            }
        }
        Notation all = Notation.of(notations);
        return new FileTraits(
                found.file(), found.headers(), found.columnsWithValues(), found.isEmpty(), found.lastValue(), all);
    }

    /** The name of each of a file's columns; empty for one that is dropped. */
    private static List<String> namesOf(FileSurvey survey, ReadOptions options, List<String> notes) {
        List<String> written = new ArrayList<>(survey.layout().headers());
        written.addAll(Collections.nCopies(survey.columns().size() - written.size(), ""));
        for (int i = 0; i < written.size(); i++) {
            if (written.get(i).isEmpty() && survey.columns().get(i).filled > 0) {
                written.set(i, "column_" + (i + 1));
                if (survey.layout().headerLine() > 0) {
                    notes.add("%s: column %s has no header, and is named %s"
                            .formatted(survey.file().name(), i + 1, written.get(i)));
                }
            }
        }
        return ColumnNames.renamed(ColumnNames.distinct(written), options, survey.file());
    }

    /** A file's columns by key. Their headers are added to those of the files before it. */
    private static Map<String, FileColumn> columnsOf(
            FileSurvey survey, List<String> names, Map<String, String> headers) {
        Map<String, FileColumn> columns = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).isEmpty()) {
                columns.put(ColumnNames.key(names.get(i)), new FileColumn(survey, i));
                headers.putIfAbsent(ColumnNames.key(names.get(i)), names.get(i));
            }
        }
        return columns;
    }

    private static FilePlan plan(
            FileSurvey survey,
            ReadOptions options,
            StructType schema,
            List<ColumnReading> readings,
            List<String> notes) {
        List<Integer> dropped = new ArrayList<>(
                IntStream.range(0, survey.columns().size()).boxed().toList());
        List<String> absent = new ArrayList<>();
        for (int i = 0; i < readings.size(); i++) {
            if (!dropped.remove(Integer.valueOf(readings.get(i).index()))) {
                absent.add(Headers.header(schema.fields()[i]));
            }
        }
        if (!absent.isEmpty() && survey.rows() > 0) {
            notes.add("%s: it gives no value for the columns that it lacks: %s"
                    .formatted(survey.file().name(), String.join(", ", absent)));
        }
        return new FilePlan(
                survey.file(), survey.dialect(), survey.layout(), options, schema, readings, dropped, !survey.whole());
    }
}
