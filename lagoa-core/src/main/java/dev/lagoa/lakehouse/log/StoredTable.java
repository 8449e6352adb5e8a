package dev.lagoa.lakehouse.log;

import com.google.common.collect.Sets;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.storage.Storage;
import dev.lagoa.util.Lazy;
import io.delta.kernel.Snapshot;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Predicate;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** One version of a Delta table, read with no Spark. */
public final class StoredTable {
    private static final Pattern CONSTRAINT = Pattern.compile(
            "\"delta\\.invariants\"|\"__CHAR_VARCHAR_TYPE_STRING\"|\"(nullable|containsNull|valueContainsNull)\" ?: ?false");

    private final String name;
    private final Snapshot snapshot;
    private final Engine kernel;
    private final CommitLog log;
    private final Lazy<StructType> schema;
    private final KernelTable internals;
    private final Lazy<List<DataFile>> files;

    public StoredTable(String name, Snapshot snapshot, Engine kernel, Storage storage) {
        this.name = name;
        this.snapshot = snapshot;
        this.kernel = kernel;
        this.log = new CommitLog(storage, snapshot.getPath());
        this.internals = new KernelTable(snapshot, kernel);
        this.schema = new Lazy<>(
                () -> (StructType) DataType.fromJson(internals.description().schema()));
        this.files = new Lazy<>(internals::dataFiles);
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

    /** As a write expects it: -1 for a table that does not exist. */
    public static long versionOf(Optional<StoredTable> table) {
        return table.map(StoredTable::version).orElse(-1L);
    }

    public StructType schema() {
        return schema.get();
    }

    /** Whether it has a comment or table properties, which Lagoa's writer keeps and SQL's REPLACE drops. */
    public boolean hasCommentOrProperties() {
        return internals.description().hasComment()
                || !snapshot.getTableProperties().isEmpty();
    }

    public List<String> partitionColumns() {
        return snapshot.getPartitionColumnNames();
    }

    /** The source files whose rows it holds, by name. A table that was emptied holds none. */
    public Map<String, LoadedFile> loadedFiles() {
        return ledger(provenance()).files(log);
    }

    /** The ledger that a write carries on from this provenance. An emptied table holds no file's rows, whatever comes next. */
    public FileLedger ledger(Provenance provenance) {
        return provenance.edited() && fileCount() == 0 ? FileLedger.EMPTY : provenance.files();
    }

    /** Whether it has constraints or Delta features that only Spark's writer honours. */
    public boolean needsSparkWriter() {
        KernelTable.Description table = internals.description();
        return table.writerVersion() > 2
                || isAppendOnly()
                || CONSTRAINT.matcher(table.schema()).find()
                || !layout().hasPlainPartitions();
    }

    public Instant modified() {
        return Instant.ofEpochMilli(snapshot.getTimestamp(kernel));
    }

    public int fileCount() {
        return internals.fileCount();
    }

    public long sizeInBytes() {
        return dataFiles().stream().mapToLong(DataFile::size).sum();
    }

    /** The number of rows, if the statistics of every file give it. */
    public OptionalLong rowCount() {
        return internals.rowCount();
    }

    /** Whether it is a table as Lagoa makes them, with nothing that only Spark's writer would honour or keep. */
    public boolean isPlain() {
        try {
            return !needsSparkWriter() && TableSchemas.storable(name, schema()).equals(schema());
        } catch (LagoaException unusualColumns) {
            return false;
        }
    }

    public TableLayout layout() {
        return new TableLayout(schema(), partitionColumns());
    }

    public CommitLog log() {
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

    public List<DataFile> dataFiles() {
        return files.get();
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** The files whose partition values and statistics do not rule the filter out. */
    public List<DataFile> dataFiles(Predicate filter) {
        return internals.dataFiles(filter);
    }

    public Set<String> readerFeatures() {
        return internals.description().readerFeatures();
    }

    /** Writes a checkpoint of this version beside its log entries. */
    public void writeCheckpoint() throws IOException {
        snapshot.writeCheckpoint(kernel);
    }

    /** Every Delta feature that its protocol asks writers to honour. */
    public Set<String> features() {
        return internals.description().features();
    }

    public boolean isAppendOnly() {
        return Boolean.parseBoolean(snapshot.getTableProperties().get("delta.appendOnly"));
    }

    KernelTable internals() {
        return internals;
    }
}
