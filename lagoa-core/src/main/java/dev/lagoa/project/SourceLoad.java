package dev.lagoa.project;

import dev.lagoa.engine.Engines;
import dev.lagoa.error.LagoaException;
import dev.lagoa.files.SourceReader;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StagedWrite;
import dev.lagoa.lakehouse.StoredTable;
import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.lakehouse.WriteOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;

/** Writes a source's rows beside its table, for the caller to check and commit. */
public final class SourceLoad {
    private SourceLoad() {}

    /** Keeps the types of the table's columns. {@code notes} is told the lines left out and any change of type. */
    public static StagedWrite stage(
            String table,
            SourceSpec source,
            WriteOptions options,
            Lakehouse lakehouse,
            Engines engines,
            Consumer<String> notes) {
        Lakehouse.checkTableName(table);
        Optional<StoredTable> stored = lakehouse.find(table);
        StructType columns = columnsToKeep(stored, source);
        boolean replaces = options.mode() == WriteMode.REPLACE;
        StagedWrite write = new SourceReader(source, columns, engines)
                .read(
                        rows -> {
                            StagedWrite staged = lakehouse.stage(table, rows, options);
                            noteLostColumns(columns, rows.schema(), replaces, notes);
                            return staged;
                        },
                        notes);
        boolean empties = replaces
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

    /** The columns whose types a load keeps. Those of a table with no rows were never more than a guess. */
    public static StructType columnsToKeep(Optional<StoredTable> stored, SourceSpec source) {
        return stored.filter(
                        table -> !source.options().retypes() && table.rowCount().orElse(1) > 0)
                .map(StoredTable::schema)
                .orElseGet(StructType::new);
    }

    private static void noteLostColumns(StructType before, StructType after, boolean replaces, Consumer<String> notes) {
        List<String> lost = Arrays.stream(before.fieldNames())
                .filter(name -> Arrays.stream(after.fieldNames()).noneMatch(name::equalsIgnoreCase))
                .toList();
        if (!lost.isEmpty()) {
            notes.accept("the files lack columns of the table, which %s: %s"
                    .formatted(replaces ? "it loses" : "are null in the new rows", String.join(", ", lost)));
        }
    }
}
