package dev.lagoa.files.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.ParquetScan;
import dev.lagoa.engine.rows.Declined;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.SparkFrames;
import dev.lagoa.files.ColumnNames;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.schema.FileTraits;
import dev.lagoa.files.schema.Notation;
import dev.lagoa.files.schema.RenamedHeaders;
import dev.lagoa.files.schema.SourceHistory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.functions;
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

    /** The files that have the same columns are read together. */
    private final Map<StructType, List<SourceFile>> groups = new LinkedHashMap<>();

    ParquetFiles(List<SourceFile> files, ReadOptions options, SourceHistory history, Engines engines) {
        this.options = options;
        this.footers = files.stream().map(ParquetFooter::read).toList();
        this.engines = engines;
        footers.forEach(footer -> groups.computeIfAbsent(footer.schema(), key -> new ArrayList<>())
                .add(footer.file()));
        RenamedHeaders.check(traits(), history, options);
        this.schema = schemaOf(history);
    }

    private ParquetFiles(ParquetFooter footer, ReadOptions options, StructType schema, Engines engines) {
        this.options = options;
        this.footers = List.of(footer);
        this.engines = engines;
        this.schema = schema;
        groups.put(footer.schema(), List.of(footer.file()));
    }

    /** Each file's rows, with the columns of them all. */
    List<Rows> rowsOfEach() {
        return footers.stream()
                .map(footer -> new ParquetFiles(footer, options, schema, engines).rows())
                .toList();
    }

    List<FileTraits> traits() {
        return footers.stream().map(footer -> traitsOf(footer, options)).toList();
    }

    static FileTraits traitsOf(ParquetFooter footer, ReadOptions options) {
        List<String> headers = ColumnNames.renamed(List.of(footer.schema().fieldNames()), options, footer.file());
        return new FileTraits(
                footer.file(),
                headers,
                headers.stream().map(ColumnNames::key).collect(toSet()),
                footer.rows() == 0,
                Optional.empty(),
                Notation.UNKNOWN);
    }

    Detection detect() {
        return new Detection(
                rows(),
                footers.stream().mapToLong(ParquetFooter::rows).sum(),
                footers.stream()
                        .map(footer ->
                                "%s: Parquet, %s rows".formatted(footer.file().name(), footer.rows()))
                        .toList(),
                Collections.nCopies(schema.size(), ""),
                notes);
    }

    private StructType schemaOf(SourceHistory history) {
        Map<String, DataType> stored = ColumnNames.typesOf(history.types());
        Map<String, StructField> fields = new LinkedHashMap<>();
        SourceFile first = footers.get(0).file();
        List<String> headers = groups.keySet().stream()
                .flatMap(columns -> Stream.of(columns.fieldNames()))
                .map(options::renamed)
                .toList();
        Map<String, DataType> declared = history.declaredTypes(options, headers, first);
        groups.forEach((columns, files) -> {
            for (StructField field : columns.fields()) {
                String header = options.renamed(field.name());
                String key = ColumnNames.key(header);
                StructField before = fields.get(key);
                DataType own = field.dataType().equals(DataTypes.TimestampNTZType)
                        ? DataTypes.TimestampType
                        : field.dataType();
                DataType type = declared.getOrDefault(key, before == null ? own : wider(before.dataType(), own));
                if (type == null) {
                    throw clash(files.get(0), field, requireNonNull(before).dataType(), "in the files before it");
                }
                fields.put(key, Headers.field(before == null ? header : Headers.header(before), type));
            }
        });
        fields.replaceAll((key, field) -> {
            DataType was = stored.get(key);
            if (was == null && field.dataType() instanceof NullType) {
                return Headers.field(Headers.header(field), DataTypes.StringType);
            }
            if (was == null || was.sameType(field.dataType())) {
                return field;
            }
            DataType both = declared.containsKey(key) ? field.dataType() : wider(was, field.dataType());
            if (both == null && was instanceof NumericType && field.dataType() instanceof StringType) {
                throw clash(first, field, was, "in the table");
            }
            DataType type = both != null ? both : field.dataType();
            if (!type.sameType(was)) {
                notes.add("column '%s' changes from %s to %s"
                        .formatted(field.name(), was.simpleString(), type.simpleString()));
            }
            return Headers.field(Headers.header(field), type);
        });
        return new StructType(fields.values().toArray(StructField[]::new));
    }

    private static RuntimeException clash(SourceFile file, StructField field, DataType other, String where) {
        return file.error(
                "COLUMN_TYPE_CHANGED",
                "column '%s' is %s here but %s %s. Give it one type under `types`."
                        .formatted(field.name(), field.dataType().simpleString(), other.simpleString(), where));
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

    private Rows rows() {
        boolean sparkCan = footers.stream().allMatch(ParquetFooter::sparkCanRead);
        // The engines round and print differently, so a cast that the user asked for is always Spark's.
        boolean casts = groups.keySet().stream().anyMatch(this::needsLossyCast);
        if (sparkCan && engines.prefersSpark()) {
            return new Rows.OnSpark(frame(), "Spark was asked for");
        }
        try {
            if (sparkCan && casts) {
                throw new Declined("`types` asks for a cast of a Parquet column");
            }
            if (!footers.stream().allMatch(footer -> footer.file().isLocal())) {
                throw new Declined("a Parquet file is not on this machine");
            }
            List<String> queries = new ArrayList<>();
            groups.forEach((columns, files) -> queries.add(query(columns, files)));
            return new Rows.OnDuckDb(String.join(" UNION ALL ", queries), schema);
        } catch (Declined declined) {
            return engines.handToSpark(this::frame, declined.getMessage());
        }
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
        String scan = new ParquetScan(files.stream().map(SourceFile::localPath).toList(), stored)
                .checkedSql(engines.duckDb());
        return Arrays.stream(schema.fields())
                .map(field -> DuckSql.cast(
                        indexIn(columns, field) < 0 ? "NULL" : DuckSql.column(indexIn(columns, field)),
                        field.dataType()))
                .collect(joining(", ", "SELECT ", " FROM " + DuckSql.numbered(new Rows.OnDuckDb(scan, columns))));
    }

    private Dataset<Row> frame() {
        List<Dataset<Row>> frames = new ArrayList<>();
        groups.forEach((columns, files) -> {
            List<String> paths = files.stream()
                    .map(file -> new Path(file.location()).toString())
                    .toList();
            Column[] selected = Arrays.stream(schema.fields())
                    .map(field -> indexIn(columns, field))
                    .map(index -> index < 0 ? functions.lit(null) : functions.col(DuckSql.column(index)))
                    .toArray(Column[]::new);
            Dataset<Row> read = SparkFrames.numbered(SparkFrames.readParquet(engines.spark(), paths, columns));
            frames.add(SparkFrames.named(read.select(selected), schema));
        });
        return frames.stream().reduce(Dataset::union).orElseThrow();
    }

    private int indexIn(StructType columns, StructField field) {
        return Stream.of(columns.fieldNames())
                .map(options::renamed)
                .map(ColumnNames::key)
                .toList()
                .indexOf(ColumnNames.key(field.name()));
    }
}
