package dev.lagoa.engine.duckdb;

import dev.lagoa.engine.rows.Rows;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Puts rows with flat columns into a DuckDB table that lasts as long as the database. */
public final class DuckLoader {
    private static final AtomicLong TABLES = new AtomicLong();

    private DuckLoader() {}

    public static Rows.OnDuckDb load(DuckDb duckDb, Rows.InMemory rows) {
        String table = "loaded_" + TABLES.incrementAndGet();
        StructField[] fields = rows.schema().fields();
        String columns =
                DuckSql.list(fields.length, i -> DuckSql.column(i) + " " + DuckTypes.name(fields[i].dataType()));
        duckDb.execute("CREATE TABLE " + table + " (" + columns + ")");
        return duckDb.withConnection(connection -> {
            try (DuckDBAppender appender = connection.createAppender(table)) {
                for (List<@Nullable Object> row : rows.values()) {
                    appender.beginRow();
                    for (int i = 0; i < fields.length; i++) {
                        append(appender, row.get(i), fields[i].dataType());
                    }
                    appender.endRow();
                }
                // Closing flushes too, but hides a failure.
                appender.flush();
            }
            return new Rows.OnDuckDb("SELECT * FROM " + table, rows.schema());
        });
    }

    private static void append(DuckDBAppender appender, @Nullable Object value, DataType type) throws SQLException {
        if (value == null) {
            appender.appendNull();
        } else if (value instanceof String text) {
            appender.append(text);
        } else if (value instanceof Integer number) {
            appender.append(number);
        } else if (value instanceof Long number) {
            appender.append(number);
        } else if (value instanceof Short number) {
            appender.append(number);
        } else if (value instanceof Byte number) {
            appender.append(number);
        } else if (value instanceof Double number) {
            appender.append(number);
        } else if (value instanceof Float number) {
            appender.append(number);
        } else if (value instanceof BigDecimal number) {
            appender.append(number.setScale(((DecimalType) type).scale()));
        } else if (value instanceof Boolean flag) {
            appender.append(flag);
        } else if (value instanceof LocalDate date) {
            appender.append(date);
        } else if (value instanceof Instant time) {
            appender.append(time.atOffset(ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime time) {
            appender.append(time);
        } else {
            appender.append((byte[]) value);
        }
    }
}
