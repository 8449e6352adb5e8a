package dev.lagoa.lakehouse;

import dev.lagoa.engine.rows.Rows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/**
 * The rows that a write brings, and what it asks of the stored ones beyond its mode.
 *
 * @param columns the columns that the parts have between them
 * @param parts with none, the table keeps its rows
 * @param replaced by name, the files or batches whose rows an append takes out
 */
public record Batch(
        StructType columns,
        List<Part> parts,
        Optional<FileLoad> load,
        Map<String, LoadedFile> replaced,
        Optional<Retyping> retyping,
        MergeOrder order) {

    /** Some of the rows, and the id by which they can be found again if they are from just one file or batch. */
    public record Part(Rows rows, Optional<String> source) {}

    public static Batch of(StructType columns, List<Part> parts) {
        return new Batch(columns, parts, Optional.empty(), Map.of(), Optional.empty(), MergeOrder.NONE);
    }

    public static Batch of(Rows rows) {
        return of(rows.schema(), List.of(new Part(rows, Optional.empty())));
    }

    public static Batch of(Rows rows, String source) {
        return of(rows.schema(), List.of(new Part(rows, Optional.of(source))));
    }

    public static Batch empty() {
        return of(new StructType(), List.of());
    }

    public Batch loading(FileLoad files) {
        return new Batch(columns, parts, Optional.of(files), replaced, retyping, order);
    }

    public Batch replacing(Map<String, LoadedFile> files) {
        return new Batch(columns, parts, load, files, retyping, order);
    }

    public Batch retyping(Optional<Retyping> change) {
        return new Batch(columns, parts, load, replaced, change, order);
    }

    public Batch inOrder(MergeOrder files) {
        return new Batch(columns, parts, load, replaced, retyping, files);
    }
}
