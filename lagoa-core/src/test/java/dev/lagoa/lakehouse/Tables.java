package dev.lagoa.lakehouse;

import com.google.common.collect.Lists;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.lakehouse.write.WriteOptions;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** Small tables for the tests of this package. */
public final class Tables {
    public static final WriteOptions APPEND = WriteOptions.of(WriteMode.APPEND);
    public static final WriteOptions MERGE = WriteOptions.of(WriteMode.MERGE, List.of("k"));

    private Tables() {}

    /** The values, row after row. */
    public static Rows rows(String columns, Object... values) {
        StructType schema = StructType.fromDDL(columns);
        return new Rows.InMemory(schema, Lists.partition(Arrays.asList(values), schema.size()));
    }

    /** Each row of table {@code t} as text, in order. */
    public static List<String> read(Lakehouse lakehouse) {
        return lakehouse.engines().collect(lakehouse.scan("t")).stream()
                .map(Object::toString)
                .sorted()
                .toList();
    }
}
