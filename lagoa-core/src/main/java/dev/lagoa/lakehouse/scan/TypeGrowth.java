package dev.lagoa.lakehouse.scan;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.log.TableSchemas;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.OptionalInt;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DecimalType$;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** The type that a stored column must have to take new values beside its own. */
public record TypeGrowth(TableCatalog catalog, StoredTable table) {
    /** A double keeps any 15 digits. */
    private static final int DOUBLE_DIGITS = 15;

    /** Whether the table's statistics show that a column has no value yet, so that its type was only a guess. */
    public boolean isVacant(StructField column) {
        return !table.needsSparkWriter()
                && table.dataFiles().stream().allMatch(file -> file.hasOnlyNulls(column.name()));
    }

    /** The stored type if it holds the new rows'. Else theirs, with more digits if the stored values need them. */
    public DataType toHold(StructField column, StructType incoming) {
        OptionalInt position = TableSchemas.indexOf(incoming, column.name());
        return position.isEmpty()
                ? column.dataType()
                : toHold(column, incoming.fields()[position.getAsInt()].dataType());
    }

    private DataType toHold(StructField column, DataType incoming) {
        DataType stored = column.dataType();
        if (TableSchemas.holdsExactly(stored, incoming)) {
            return stored;
        }
        if (!TableSchemas.has(table.schema(), column.name())
                || !isExact(stored)
                || !isExact(incoming)
                || TableSchemas.holdsExactly(incoming, stored)) {
            return incoming;
        }
        DecimalType wanted = asDecimal(incoming);
        int scale = Math.max(wanted.scale(), asDecimal(stored).scale());
        int whole = wholeDigits(catalog.scan(table), column, catalog.queries());
        boolean fits = scale == wanted.scale() && whole + scale <= wanted.precision();
        return fits ? incoming : DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), scale);
    }

    /** Whether a plain cast keeps every value that these rows have in the column. */
    static boolean castsExactly(Rows rows, StructField column, DataType type, RowQueries queries) {
        DataType stored = column.dataType();
        if (TableSchemas.holdsExactly(type, stored) || (stored instanceof DateType && type instanceof TimestampType)) {
            return true;
        }
        if (!isExact(stored)) {
            return false;
        }
        int scale = asDecimal(stored).scale();
        if (type instanceof DecimalType decimal) {
            return scale <= decimal.scale()
                    && wholeDigits(rows, column, queries) <= decimal.precision() - decimal.scale();
        }
        return type instanceof DoubleType && wholeDigits(rows, column, queries) + scale <= DOUBLE_DIGITS;
    }

    private static int wholeDigits(Rows rows, StructField column, RowQueries queries) {
        StructType schema = new StructType().add("least", column.dataType()).add("greatest", column.dataType());
        Rows bounds = queries.select(
                "SELECT min(%1$s), max(%1$s) FROM t".formatted(rows.column(column.name())), rows, schema);
        return queries.engines().collect(bounds).get(0).stream()
                .filter(Objects::nonNull)
                .map(bound -> new BigDecimal(bound.toString()))
                .mapToInt(bound -> bound.signum() == 0 ? 0 : bound.precision() - bound.scale())
                .reduce(0, Math::max);
    }

    private static boolean isExact(DataType type) {
        return type instanceof IntegralType || type instanceof DecimalType;
    }

    private static DecimalType asDecimal(DataType type) {
        return type instanceof DecimalType decimal ? decimal : DecimalType$.MODULE$.forType(type);
    }
}
