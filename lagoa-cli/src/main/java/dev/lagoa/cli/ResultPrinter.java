package dev.lagoa.cli;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.RowCursor;
import dev.lagoa.engine.Rows;
import dev.lagoa.engine.SparkValues;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints rows as they arrive, in the chosen format. */
record ResultPrinter(ResultFormat format, PrintWriter out) {
    /** Prints the rows and gives their number. */
    long print(Rows rows, Engines engines) {
        try (RowCursor cursor = engines.open(rows)) {
            return print(rows.schema(), cursor, rows.engine());
        }
    }

    long print(Rows.InMemory rows) {
        return print(rows.schema(), rows.values().iterator(), rows.engine());
    }

    long print(StructType schema, Iterator<List<@Nullable Object>> rows, String engine) {
        // A query that fails at once prints no header.
        boolean unused = rows.hasNext();
        long count = switch (format) {
            case TABLE -> GridResults.print(schema, rows, out);
            case CSV -> printCsv(schema, rows);
            case JSON -> JsonResults.print(schema, rows, engine, out);
        };
        out.flush();
        return count;
    }

    private long printCsv(StructType schema, Iterator<List<@Nullable Object>> rows) {
        StructField[] fields = schema.fields();
        out.print(Arrays.stream(schema.fieldNames())
                .map(StringEscapeUtils::escapeCsv)
                .collect(joining(",", "", "\n")));
        long count = 0;
        for (; rows.hasNext(); count++) {
            List<@Nullable Object> row = rows.next();
            StringJoiner line = new StringJoiner(",", "", "\n");
            for (int i = 0; i < fields.length; i++) {
                line.add(csvCell(row.get(i), fields[i].dataType()));
            }
            out.print(line);
        }
        return count;
    }

    /** Null is an empty cell, and empty text a quoted one. */
    private static String csvCell(@Nullable Object value, DataType type) {
        if (value == null) {
            return "";
        }
        return value.equals("") ? "\"\"" : StringEscapeUtils.escapeCsv(SparkValues.text(value, type));
    }
}
