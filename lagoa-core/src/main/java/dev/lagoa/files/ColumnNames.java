package dev.lagoa.files;

import dev.lagoa.engine.Headers;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Matches headers with one another, with a stored table and with the user's settings. Case does not count. */
final class ColumnNames {
    private ColumnNames() {}

    static String key(String header) {
        return Headers.columnName(header).toLowerCase(Locale.ROOT);
    }

    /** The headers, with {@code _2} after one that repeats; blank ones stay blank. */
    static List<String> distinct(List<String> headers) {
        Set<String> written = new HashSet<>();
        headers.forEach(header -> written.add(key(header)));
        Set<String> taken = new HashSet<>();
        List<String> distinct = new ArrayList<>();
        for (String header : headers) {
            String name = header;
            int copy = 1;
            while (!header.isEmpty() && ((copy > 1 && written.contains(key(name))) || !taken.add(key(name)))) {
                name = header + "_" + ++copy;
            }
            distinct.add(name);
        }
        return distinct;
    }

    static Map<String, DataType> typesOf(StructType schema) {
        Map<String, DataType> types = new HashMap<>();
        for (StructField field : schema.fields()) {
            types.put(key(field.name()), field.dataType());
        }
        return types;
    }

    /** The types that the user set, by key. */
    static Map<String, DataType> declared(ReadOptions options, Collection<String> headers, SourceFile file) {
        Map<String, DataType> types = new HashMap<>();
        options.types().forEach((column, type) -> {
            if (headers.stream().noneMatch(header -> key(header).equals(key(column)))) {
                throw new LagoaException(
                        "UNRESOLVED_COLUMN",
                        "%s has no column '%s' to give a type to.%s"
                                .formatted(file.name(), column, NearNames.hint(column, headers)));
            }
            types.put(key(column), type);
        });
        return types;
    }
}
