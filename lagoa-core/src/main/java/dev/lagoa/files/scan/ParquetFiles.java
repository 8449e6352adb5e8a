package dev.lagoa.files.scan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckDb;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.ParquetScan;
import dev.lagoa.engine.rows.Declined;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.SparkFrames;
import dev.lagoa.error.LagoaException;
import dev.lagoa.files.ColumnNames;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.schema.ColumnTyper;
import dev.lagoa.files.schema.FileTraits;
import dev.lagoa.files.schema.RenamedHeaders;
import dev.lagoa.files.schema.SourceHistory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DecimalType$;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Parquet files as one table. They carry their own types, so each engine reads them for itself. */
final class ParquetFiles {
    private final List<ParquetFooter> footers;
    private final ReadOptions options;
    private final Engines engines;
    private final List<String> notes = new ArrayList<>();
    private final StructType schema;

    ParquetFiles(List<SourceFile> files, ReadOptions options, SourceHistory history, Engines engines) {
        this.options = options;
        this.footers = files.stream().map(ParquetFooter::read).toList();
        this.engines = engines;

        RenamedHeaders.check(traits(), history, options);
        this.schema = schemaOf(history);
    }

    /** Each file's rows, with the columns of them all. */
    List<Rows> rowsOfEach() {
        return footers.stream().map(footer -> rows(List.of(footer))).toList();
    }

    List<FileTraits> traits() {
        return footers.stream().map(footer -> footer.traits(options)).toList();
    }

    Detection detect() {
        return new Detection(
                rows(footers),
                footers.stream().mapToLong(ParquetFooter::rows).sum(),
                Lists.transform(footers, footer -> footer.file().name() + ": Parquet, " + footer.rows() + " rows"),
                Collections.nCopies(schema.size(), ""),
                notes);
    }

    private StructType schemaOf(SourceHistory history) {
        SourceFile first = footers.get(0).file();
        List<String> headers = traits().stream()
                .flatMap(file -> file.headers().stream())
                .distinct()
                .toList();
        Map<String, DataType> declared = history.declaredTypes(options, headers, first);
        Map<String, StructField> fields = new LinkedHashMap<>();
        bySchema(footers).forEach((columns, files) -> {
            for (StructField field : columns.fields()) {
                String header = options.renamed(field.name());
                String key = ColumnNames.key(header);
                DataType own = field.dataType().equals(DataTypes.TimestampNTZType)
                        ? DataTypes.TimestampType
                        : field.dataType();
                StructField before = fields.getOrDefault(key, Headers.field(header, own));
                DataType type = declared.getOrDefault(key, wider(before.dataType(), own));
                if (type == null) {
                    throw clash(files.get(0), "COLUMN_TYPE_CHANGED.PARQUET_FILES", field, before.dataType());
                }
                fields.put(key, Headers.field(Headers.header(before), type));
            }
        });
        Map<String, DataType> stored = ColumnNames.typesOf(history.types());
        fields.replaceAll((key, field) ->
                Headers.field(Headers.header(field), typeInTable(field, stored.get(key), declared.containsKey(key))));
        return new StructType(fields.values().toArray(StructField[]::new));
    }

    /** The type that holds both the files' values and those that the table has stored. */
    private DataType typeInTable(StructField field, @Nullable DataType stored, boolean declared) {
        DataType found = field.dataType();
        if (stored == null || stored.sameType(found)) {
            return stored == null && found instanceof NullType ? DataTypes.StringType : found;
        }
        DataType both = declared ? found : wider(stored, found);
        if (both == null && stored instanceof NumericType && found instanceof StringType) {
            throw clash(footers.get(0).file(), "COLUMN_TYPE_CHANGED.PARQUET_TABLE", field, stored);
        }
        DataType type = both != null ? both : found;
        if (!type.sameType(stored)) {
            notes.add(ColumnTyper.changeNote(field.name(), stored, type));
        }
        return type;
    }

    private static LagoaException clash(SourceFile file, String code, StructField field, DataType other) {
        return file.error(code, field.name(), field.dataType().simpleString(), other.simpleString());
    }

    /** Files that have the same columns are read together. */
    private static Map<StructType, List<SourceFile>> bySchema(List<ParquetFooter> files) {
        return files.stream()
                .collect(groupingBy(ParquetFooter::schema, LinkedHashMap::new, mapping(ParquetFooter::file, toList())));
    }

    /** A type that holds the values of both, or null. */
    private static @Nullable DataType wider(DataType left, DataType right) {
        if (left.sameType(right) || right instanceof NullType) {
            return left;
        }
        if (left instanceof NullType) {
            return right;
        }
        if (!(left instanceof NumericType && right instanceof NumericType)) {
            return null;
        }
        if (Stream.of(left, right).anyMatch(type -> type instanceof DoubleType || type instanceof FloatType)) {
            // A column of whole numbers with a gap is what pandas writes as double.
            return left instanceof DecimalType || right instanceof DecimalType ? null : DataTypes.DoubleType;
        }
        if (left instanceof IntegralType && right instanceof IntegralType) {
            return Cast.canUpCast(right, left) ? left : right;
        }
        DecimalType first = left instanceof DecimalType decimal ? decimal : DecimalType$.MODULE$.forType(left);
        DecimalType second = right instanceof DecimalType decimal ? decimal : DecimalType$.MODULE$.forType(right);
        int scale = Math.max(first.scale(), second.scale());
        int precision = scale + Math.max(first.precision() - first.scale(), second.precision() - second.scale());
        return precision <= DecimalType.MAX_PRECISION() ? DataTypes.createDecimalType(precision, scale) : null;
    }

    private Rows rows(List<ParquetFooter> files) {
        Map<StructType, List<SourceFile>> groups = bySchema(files);
        boolean sparkCan = files.stream().allMatch(ParquetFooter::sparkCanRead);
        Function<DuckDb, Rows> onDuckDb = duckDb -> {
            // The engines round and print differently, so a cast that the user asked for is always Spark's.
            if (sparkCan && groups.keySet().stream().anyMatch(this::needsLossyCast)) {
                throw new Declined(options.note("PART.NOTE_PARQUET_CAST"));
            }
            if (!files.stream().allMatch(footer -> footer.file().isLocal())) {
                throw new Declined("a Parquet file is not on this machine");
            }
            Map<StructType, String> queries = Maps.transformEntries(groups, this::query);
            return new Rows.OnDuckDb(String.join(" UNION ALL ", queries.values()), schema);
        };
        Supplier<Dataset<Row>> onSpark = () -> Maps.transformEntries(groups, this::frame).values().stream()
                .reduce(Dataset::union)
                .orElseThrow();
        return (sparkCan ? engines.engine() : engines.localEngine()).read(onDuckDb, onSpark);
    }

    private boolean needsLossyCast(StructType columns) {
        return Arrays.stream(schema.fields()).anyMatch(field -> {
            int index = indexIn(columns, field);
            DataType own = index < 0 ? field.dataType() : columns.fields()[index].dataType();
            return !own.equals(DataTypes.TimestampNTZType) && !field.dataType().equals(wider(field.dataType(), own));
        });
    }

    private String query(StructType columns, List<SourceFile> files) {
        List<ParquetScan.Column> stored = Arrays.stream(columns.fields())
                .<ParquetScan.Column>map(field -> new ParquetScan.Stored(field.name(), field.dataType()))
                .toList();
        String scan = new ParquetScan(
                        files.stream().map(SourceFile::localPath).toList(), stored, false, OptionalLong.empty())
                .checkedSql(engines.duckDb());
        String values = DuckSql.list(schema, field -> DuckSql.cast(valueOf(field, columns), field.dataType()));
        return "SELECT " + values + " FROM " + DuckSql.numbered(new Rows.OnDuckDb(scan, columns));
    }

    private Dataset<Row> frame(StructType columns, List<SourceFile> files) {
        List<String> paths =
                files.stream().map(file -> new Path(file.location()).toString()).toList();
        Dataset<Row> read = SparkFrames.numbered(SparkFrames.readParquet(engines.spark(), paths, columns));
        return SparkFrames.named(
                read.selectExpr(Arrays.stream(schema.fields())
                        .map(field -> valueOf(field, columns))
                        .toArray(String[]::new)),
                schema);
    }

    /** SQL for a column of the table, over a file's columns named by position. */
    private String valueOf(StructField field, StructType columns) {
        int index = indexIn(columns, field);
        return index < 0 ? "NULL" : DuckSql.column(index);
    }

    private int indexIn(StructType columns, StructField field) {
        return Lists.transform(List.of(columns.fieldNames()), name -> ColumnNames.key(options.renamed(name)))
                .indexOf(ColumnNames.key(field.name()));
    }
}
