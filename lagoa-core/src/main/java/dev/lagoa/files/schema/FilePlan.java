package dev.lagoa.files.schema;

import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Dialect;
import dev.lagoa.files.survey.FileSplit;
import dev.lagoa.files.survey.Layout;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/**
 * All that an executor needs to turn one file into a table's rows.
 *
 * @param readings one for each column of the schema
 * @param dropped the places of the cells that have neither a name nor, so far as was seen, a value
 * @param guessed whether only the file's start was surveyed
 */
public record FilePlan(
        SourceFile file,
        Dialect dialect,
        Layout layout,
        ReadOptions options,
        StructType schema,
        List<ColumnReading> readings,
        List<Integer> dropped,
        boolean guessed)
        implements Serializable {

    /** A split of this file. */
    public record Task(FilePlan plan, FileSplit split) implements Serializable {}
}
