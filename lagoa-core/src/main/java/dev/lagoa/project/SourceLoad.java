package dev.lagoa.project;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.files.SourceReader;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.LoadedFile;
import dev.lagoa.lakehouse.StagedWrite;
import dev.lagoa.lakehouse.StoredTable;
import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.lakehouse.WriteOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;

/** Writes a source's rows beside its table, for the caller to check and commit. */
public final class SourceLoad {
    private final String table;
    private final SourceSpec source;
    private final WriteOptions options;
    private final Lakehouse lakehouse;
    private final Engines engines;
    private final Consumer<String> notes;
    private final Optional<StoredTable> stored;

    SourceLoad(
            String table,
            SourceSpec source,
            WriteOptions options,
            Lakehouse lakehouse,
            Engines engines,
            Consumer<String> notes) {
        Lakehouse.checkTableName(table);
        this.table = table;
        this.source = source;
        this.options = options;
        this.lakehouse = lakehouse;
        this.engines = engines;
        this.notes = notes;
        this.stored = lakehouse.find(table);
    }

    /**
     * Keeps the types of the table's columns. An append reads only the files that the table has not had. {@code notes}
     * is told the files and lines left out, and any change of type.
     */
    public static StagedWrite stage(
            String table,
            SourceSpec source,
            WriteOptions options,
            Lakehouse lakehouse,
            Engines engines,
            Consumer<String> notes) {
        SourceLoad load = new SourceLoad(table, source, options, lakehouse, engines, notes);
        SourceFiles files = SourceFiles.list(source, lakehouse);
        return options.mode() == WriteMode.APPEND ? load.stageChanged(files) : load.stage(files, FileChoice.all(files));
    }

    /** The columns whose types a load keeps. Those of a table with no rows were never more than a guess. */
    public static StructType columnsToKeep(Optional<StoredTable> stored, SourceSpec source) {
        return stored.filter(
                        table -> !source.options().retypes() && table.rowCount().orElse(1) > 0)
                .map(StoredTable::schema)
                .orElseGet(StructType::new);
    }

    /** As a build loads: a merge, too, reads only the files that are new or have changed. */
    StagedWrite stageChanged(SourceFiles files) {
        Map<String, LoadedFile> loaded = stored.filter(unused -> !options.replaces())
                .map(StoredTable::loadedFiles)
                .orElse(Map.of());
        return stage(
                files,
                options.mode() == WriteMode.APPEND
                        ? FileChoice.once(files, loaded, notes)
                        : FileChoice.changed(files, loaded));
    }

    private StagedWrite stage(SourceFiles files, FileChoice choice) {
        files.notes().forEach(notes);
        if (choice.toRead().isEmpty()) {
            notes.accept("table '" + table + "' has had all these files, so none is loaded");
            return lakehouse.stage(table, new StructType(), List.of(), Optional.of(choice.load()), options);
        }
        SourceSpec chosen = source.only(
                choice.toRead().stream().map(SourceFiles.Entry::file).toList());
        SourceReader reader = new SourceReader(chosen, columnsToKeep(stored, source), engines);
        StagedWrite write = options.mode() == WriteMode.APPEND
                ? reader.readEach(each -> stage(choice, each), notes)
                : reader.read(rows -> stage(choice, List.of(rows)), notes);
        boolean empties = options.replaces()
                && write.rowCount() == 0
                && stored.isPresent()
                && stored.get().rowCount().orElse(1) > 0;
        if (empties && !source.options().allowEmpty()) {
            write.close();
            throw new LagoaException(
                    "EMPTY_SOURCE",
                    "%s%s has no rows, so table '%s' keeps its own. Export the file again, or set `allow_empty: true`."
                            .formatted(source.origin(), String.join(", ", source.paths()), table));
        }
        return write;
    }

    /** Rows that are written file by file can later be taken out file by file. */
    private StagedWrite stage(FileChoice choice, List<Rows> rows) {
        boolean byFile = rows.size() == choice.toRead().size() && options.mode() != WriteMode.MERGE;
        List<StagedWrite.Part> parts = IntStream.range(0, rows.size())
                .mapToObj(i -> new StagedWrite.Part(
                        rows.get(i), byFile ? Optional.of(choice.toRead().get(i).checksum()) : Optional.empty()))
                .toList();
        StructType columns = rows.get(0).schema();
        StagedWrite write = lakehouse.stage(table, columns, parts, Optional.of(choice.load()), options);
        noteLostColumns(columnsToKeep(stored, source), columns);
        return write;
    }

    private void noteLostColumns(StructType before, StructType after) {
        List<String> lost = Arrays.stream(before.fieldNames())
                .filter(name -> Arrays.stream(after.fieldNames()).noneMatch(name::equalsIgnoreCase))
                .toList();
        if (!lost.isEmpty()) {
            notes.accept("the files lack columns of the table, which %s: %s"
                    .formatted(options.replaces() ? "it loses" : "are null in the new rows", String.join(", ", lost)));
        }
    }
}
