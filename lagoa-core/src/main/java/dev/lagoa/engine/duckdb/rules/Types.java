package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckTypes;
import dev.lagoa.engine.rows.Declined;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Kinds of Spark type that the rules tell apart. */
final class Types {
    private Types() {}

    static boolean isFloating(DataType type) {
        return type instanceof DoubleType || type instanceof FloatType;
    }

    static boolean isNested(DataType type) {
        return type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
    }

    static boolean isText(DataType type) {
        return DataTypes.StringType.equals(type);
    }

    static boolean isTimestamp(DataType type) {
        return type instanceof TimestampType || type instanceof TimestampNTZType;
    }

    static boolean inDuckDb(DataType type) {
        try {
            return !DuckTypes.name(type).isEmpty();
        } catch (Declined none) {
            return false;
        }
    }

    /** Whether DuckDB has one type for both. It matches the fields of structs by name, where Spark goes by position. */
    static boolean same(DataType left, DataType right) {
        return inDuckDb(left) && inDuckDb(right) && DuckTypes.name(left).equals(DuckTypes.name(right));
    }
}
