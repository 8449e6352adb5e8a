package dev.lagoa.engine.spark;

import dev.lagoa.engine.rows.FileStatistics;
import dev.lagoa.engine.rows.ParquetPart;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** Writes rows to Parquet files on Spark's executors; only the files' footers reach the driver. */
public final class SparkParquetWriter {
    /** Direct Lake wants row groups of 1 to 16 million rows. */
    private static final long GROUP_ROWS = 16_000_000;

    private static final long GROUP_BYTES = 256L << 20;

    private SparkParquetWriter() {}

    public static List<ParquetPart> write(Dataset<Row> frame, List<String> partitionBy, String folder)
            throws IOException {
        // Otherwise every task would write a file in every partition.
        Dataset<Row> grouped = partitionBy.isEmpty()
                ? frame
                : frame.repartition(partitionBy.stream().map(functions::col).toArray(Column[]::new));
        grouped.write()
                .option("parquet.block.size", GROUP_BYTES)
                .option("parquet.block.row.count.limit", GROUP_ROWS)
                .partitionBy(partitionBy.toArray(String[]::new))
                .parquet(folder);
        Configuration hadoop = frame.sparkSession().sessionState().newHadoopConf();
        List<ParquetPart> files = new ArrayList<>();
        Path root = new Path(folder);
        for (FileStatus part : partsIn(root.getFileSystem(hadoop), root)) {
            List<BlockMetaData> groups;
            try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(part.getPath(), hadoop))) {
                groups = reader.getRowGroups();
            }
            long rows = groups.stream().mapToLong(BlockMetaData::getRowCount).sum();
            if (rows > 0) {
                files.add(new ParquetPart(
                        part.getPath().toString(), part.getLen(), rows, statistics(groups, rows, frame.schema())));
            }
        }
        return files;
    }

    private static List<FileStatus> partsIn(FileSystem files, Path folder) throws IOException {
        List<FileStatus> parts = new ArrayList<>();
        for (FileStatus entry : files.listStatus(folder)) {
            if (entry.isDirectory()) {
                parts.addAll(partsIn(files, entry.getPath()));
            } else if (entry.getPath().getName().startsWith("part-")) {
                parts.add(entry);
            }
        }
        Collections.sort(parts);
        return parts;
    }

    private static FileStatistics statistics(List<BlockMetaData> groups, long rows, StructType schema) {
        FileStatistics statistics = new FileStatistics(rows);
        for (StructField field : schema.fields()) {
            List<ColumnChunkMetaData> chunks = groups.stream()
                    .flatMap(group -> group.getColumns().stream())
                    .filter(chunk -> chunk.getPath().equals(ColumnPath.get(field.name())))
                    .toList();
            if (chunks.isEmpty()
                    || !chunks.stream().allMatch(chunk -> chunk.getStatistics().isNumNullsSet())) {
                continue;
            }
            Statistics<?> whole = Statistics.createStats(chunks.get(0).getPrimitiveType());
            chunks.forEach(chunk -> whole.mergeStatistics(chunk.getStatistics()));
            statistics.nulls(field.name(), whole.getNumNulls());
            // A row group with NaN or a very long text has values but no range.
            boolean ranged = chunks.stream()
                    .allMatch(chunk -> chunk.getStatistics().hasNonNullValue()
                            || chunk.getStatistics().getNumNulls() == chunk.getValueCount());
            if (ranged && whole.hasNonNullValue()) {
                DataType type = field.dataType();
                statistics.range(field.name(), value(whole.genericGetMin(), type), value(whole.genericGetMax(), type));
            }
        }
        return statistics;
    }

    private static Object value(Object stored, DataType type) {
        if (type instanceof DecimalType decimal) {
            return stored instanceof Binary bytes
                    ? new BigDecimal(new BigInteger(bytes.getBytes()), decimal.scale())
                    : BigDecimal.valueOf(((Number) stored).longValue(), decimal.scale());
        }
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay((Integer) stored);
        }
        if (type instanceof TimestampType && stored instanceof Long micros) {
            return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        }
        return type instanceof StringType ? ((Binary) stored).toStringUsingUTF8() : stored;
    }
}
