package dev.lagoa.files.scan;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.files.schema.FileTraits;
import dev.lagoa.files.schema.Notation;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/**
 * The rows of some files, which all have the same columns.
 *
 * @param parts one for each file, or one for them all
 */
public record SourceRows(List<Rows> parts, List<FileTraits> files) {
    public StructType schema() {
        return parts.get(0).schema();
    }

    public Notation notation() {
        return FileTraits.notationOf(files);
    }
}
