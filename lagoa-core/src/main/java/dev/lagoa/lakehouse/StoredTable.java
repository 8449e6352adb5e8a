package dev.lagoa.lakehouse;

import com.google.common.collect.Sets;
import dev.lagoa.error.LagoaException;
import dev.lagoa.util.Lazy;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** One version of a Delta table, read with no Spark. */
public final class StoredTable {
    private final String name;
    private final Snapshot snapshot;
    private final Engine kernel;
    private final CommitLog log;
    private final Lazy<StructType> schema;
    private final Lazy<List<AddFile>> files;

    StoredTable(String name, Snapshot snapshot, Engine kernel, Storage storage) {
        this.name = name;
        this.snapshot = snapshot;
        this.kernel = kernel;
        this.log = new CommitLog(storage, snapshot.getPath());
        this.schema = new Lazy<>(
                () -> (StructType) DataType.fromJson(snapshot.getMetadata().getSchemaString()));
        this.files = new Lazy<>(() -> filesOf(snapshot.getScanBuilder()));
    }

    /** The name as its folder spells it. */
    public String name() {
        return name;
    }

    /** The folder, as Hadoop writes a location. */
    public String location() {
        return snapshot.getPath();
    }

    public long version() {
        return snapshot.getVersion();
    }

    public StructType schema() {
        return schema.get();
    }

    /** Whether it has a comment or table properties, which Lagoa's writer keeps and SQL's REPLACE drops. */
    public boolean hasCommentOrProperties() {
        return snapshot.getMetadata().getDescription().isPresent()
                || !snapshot.getTableProperties().isEmpty();
    }

    public List<String> partitionColumns() {
        return snapshot.getPartitionColumnNames();
    }

    /** The source files whose rows it holds, by name. A table that was emptied holds none. */
    public Map<String, LoadedFile> loadedFiles() {
        Provenance provenance = provenance();
        return files().isEmpty() && provenance.edited()
                ? Map.of()
                : provenance.files().files(log);
    }

    /** Whether it has constraints or Delta features that only Spark's writer honours. */
    public boolean needsSparkWriter() {
        return !KernelCommit.canWrite(this);
    }

    public Instant modified() {
        return Instant.ofEpochMilli(snapshot.getTimestamp(kernel));
    }

    public int fileCount() {
        return files().size();
    }

    public long sizeInBytes() {
        return files().stream().mapToLong(AddFile::getSize).sum();
    }

    /** The number of rows, if the statistics of every file give it. */
    public OptionalLong rowCount() {
        long rows = 0;
        for (AddFile file : files()) {
            Optional<Long> records = file.getNumRecords();
            if (records.isEmpty()) {
                return OptionalLong.empty();
            }
            rows += records.get()
                    - file.getDeletionVector()
                            .map(deleted -> deleted.getCardinality())
                            .orElse(0L);
        }
        return OptionalLong.of(rows);
    }

    /** Whether it is a table as Lagoa makes them, with nothing that only Spark's writer would honour or keep. */
    public boolean isPlain() {
        try {
            return KernelCommit.canWrite(this)
                    && TableSchemas.storable(name, schema()).equals(schema());
        } catch (LagoaException unusualColumns) {
            return false;
        }
    }

    TableLayout layout() {
        return new TableLayout(schema(), partitionColumns());
    }

    CommitLog log() {
        return log;
    }

    /** If other programs have cleaned Lagoa's commits out of the log, the data files still say what they came from. */
    public Provenance provenance() {
        return log.provenance(version()).orElseGet(() -> {
            Map<String, LoadedFile> loaded = new TreeMap<>();
            Sets.difference(DataFile.sourcesOf(dataFiles()), Set.of(DataFile.NO_SOURCE, DataFile.MANY_SOURCES))
                    .forEach(source -> loaded.put(source, LoadedFile.of(source)));
            return Provenance.unknown(log.stamp(version())).withFiles(FileLedger.of(loaded));
        });
    }

    List<DataFile> dataFiles() {
        return files().stream().map(file -> DataFile.of(this, file)).toList();
    }

    Snapshot snapshot() {
        return snapshot;
    }

    List<AddFile> files() {
        return files.get();
    }

    /** The files whose partition values and statistics do not rule the filter out. */
    List<AddFile> files(Predicate filter) {
        return filesOf(snapshot.getScanBuilder().withFilter(filter));
    }

    String locationOf(AddFile file) {
        return new io.delta.kernel.internal.fs.Path(
                        new io.delta.kernel.internal.fs.Path(location()),
                        new io.delta.kernel.internal.fs.Path(URI.create(file.getPath())))
                .toString();
    }

    private List<AddFile> filesOf(io.delta.kernel.ScanBuilder scan) {
        List<AddFile> found = new ArrayList<>();
        try (CloseableIterator<FilteredColumnarBatch> batches = scan.build().getScanFiles(kernel, true)) {
            while (batches.hasNext()) {
                for (Row row : batches.next().getRows().toInMemoryList()) {
                    found.add(new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The log is read newest first; rows come back in the order they were written.
        found.sort(Comparator.comparingLong(AddFile::getModificationTime).thenComparing(AddFile::getPath));
        return found;
    }
}
