package dev.lagoa.files;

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
record FilePlan(
        SourceFile file,
        Dialect dialect,
        Layout layout,
        ReadOptions options,
        StructType schema,
        List<Reading> readings,
        List<Integer> dropped,
        boolean guessed)
        implements Serializable {

    /** A piece of this file. */
    record Task(FilePlan plan, Piece piece) implements Serializable {}
}
