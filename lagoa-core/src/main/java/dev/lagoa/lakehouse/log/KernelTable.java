package dev.lagoa.lakehouse.log;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.lagoa.lakehouse.storage.Storage;
import dev.lagoa.util.Lazy;
import io.delta.kernel.Operation;
import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.commit.Committer;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TransactionImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.CommitInfo;
import io.delta.kernel.internal.actions.Format;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.commit.DefaultFileSystemManagedTableOnlyCommitter;
import io.delta.kernel.internal.data.GenericRow;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.slf4j.LoggerFactory;

/**
 * One version of a table as Delta Kernel has it. This class alone uses Kernel's internal API, since the public one cannot
 * list a file's tags, change a schema, or replace a table and keep its id.
 */
final class KernelTable {
    /** Marks the log entry of a {@link TableCopy}, and names the version that was copied. */
    static final String COPY_OF = "lagoaCopyOf";

    /** Kernel's own has no place for {@code userMetadata}. */
    private static final StructType COMMIT_INFO =
            CommitInfo.FULL_SCHEMA.add("userMetadata", StringType.STRING).add(COPY_OF, StringType.STRING);

    /** What the log says of the table as a whole. */
    record Description(
            String id,
            String schema,
            boolean hasComment,
            int readerVersion,
            int writerVersion,
            Set<String> readerFeatures,
            Set<String> features) {}

    private final Snapshot snapshot;
    private final Engine kernel;
    private final Lazy<List<AddFile>> files;

    KernelTable(Snapshot snapshot, Engine kernel) {
        this.snapshot = snapshot;
        this.kernel = kernel;
        this.files = new Lazy<>(() -> filesOf(snapshot.getScanBuilder()));
    }

    Description description() {
        Metadata metadata = snapshot.getMetadata();
        Protocol protocol = snapshot.getProtocol();
        return new Description(
                metadata.getId(),
                metadata.getSchemaString(),
                metadata.getDescription().isPresent(),
                protocol.getMinReaderVersion(),
                protocol.getMinWriterVersion(),
                protocol.getReaderFeatures(),
                protocol.getImplicitlyAndExplicitlySupportedFeatures().stream()
                        .map(TableFeature::featureName)
                        .collect(toSet()));
    }

    List<DataFile> dataFiles() {
        return files.get().stream().map(this::dataFile).toList();
    }

    List<DataFile> dataFiles(Predicate filter) {
        return filesOf(snapshot.getScanBuilder().withFilter(filter)).stream()
                .map(this::dataFile)
                .toList();
    }

    int fileCount() {
        return files.get().size();
    }

    OptionalLong rowCount() {
        long rows = 0;
        for (AddFile file : files.get()) {
            Optional<Long> records = file.getNumRecords();
            if (records.isEmpty()) {
                return OptionalLong.empty();
            }
            Optional<Long> deleted = file.getDeletionVector().map(vector -> vector.getCardinality());
            rows += records.get() - deleted.orElse(0L);
        }
        return OptionalLong.of(rows);
    }

    /** One attempt at a commit. Kernel's own retries stay off, since they are safe only for blind appends. */
    static void commit(
            Engine kernel,
            String location,
            String writeId,
            Optional<KernelTable> current,
            Optional<TableLayout> newLayout,
            TableChange change) {
        long now = System.currentTimeMillis();
        Transaction transaction = new TransactionImpl(
                current.isEmpty(),
                new Path(location),
                current.map(table -> (SnapshotImpl) table.snapshot),
                "Lagoa",
                current.isEmpty() ? Operation.CREATE_TABLE : Operation.WRITE,
                current.isEmpty() ? Optional.of(new Protocol(1, 2)) : Optional.empty(),
                newLayout.map(layout -> metadata(current.map(table -> table.snapshot.getMetadata()), layout, now)),
                committerOf(change, writeId),
                Optional.empty(),
                Optional.empty(),
                Optional.of(0),
                0,
                System::currentTimeMillis);
        List<Row> actions = fileActions(current, change, now, path -> now);
        writeChecksumAndCheckpoint(
                kernel, transaction.commit(kernel, CloseableIterable.inMemoryIterable(Storage.iterate(actions))));
    }

    /** Kernel's usual committer, with Lagoa's {@code commitInfo} in place of Kernel's. */
    private static Committer committerOf(TableChange change, String writeId) {
        return (engine, rows, commit) -> {
            String txnId = commit.getCommitInfo().getTxnId().orElse(writeId);
            Row info = commitInfo(change, writeId, commit.getCommitInfo().getTimestamp(), Map.of("txnId", txnId));
            return DefaultFileSystemManagedTableOnlyCommitter.INSTANCE.commit(
                    engine, rows.map(row -> row.isNullAt(SingleAction.COMMIT_INFO_ORDINAL) ? row : info), commit);
        };
    }

    /** The log entry by which another table, which keeps its own id, takes this one's metadata and makes the change. */
    String copyEntry(Optional<KernelTable> target, TableChange change, String copyOf, long now) {
        List<Row> actions = new ArrayList<>(
                List.of(commitInfo(change, UUID.randomUUID().toString(), now, Map.of(COPY_OF, copyOf))));
        if (target.map(table -> table.description().writerVersion()).orElse(0)
                < description().writerVersion()) {
            actions.add(SingleAction.createProtocolSingleAction(
                    snapshot.getProtocol().toRow()));
        }
        Metadata own = snapshot.getMetadata();
        Row metadata = new Metadata(
                        target.map(table -> table.description().id())
                                .orElseGet(() -> UUID.randomUUID().toString()),
                        own.getName(),
                        own.getDescription(),
                        own.getFormat(),
                        own.getSchemaString(),
                        own.getSchema(),
                        own.getPartitionColumns(),
                        own.getCreatedTime(),
                        own.getConfigurationMapValue())
                .toRow();
        if (!target.map(table ->
                        JsonUtils.rowToJson(table.snapshot.getMetadata().toRow()))
                .equals(Optional.of(JsonUtils.rowToJson(metadata)))) {
            actions.add(SingleAction.createMetadataSingleAction(metadata));
        }
        Map<String, Long> written = files.get().stream().collect(toMap(AddFile::getPath, AddFile::getModificationTime));
        actions.addAll(fileActions(target, change, now, path -> written.getOrDefault(path, now)));
        return actions.stream().map(JsonUtils::rowToJson).collect(joining("\n", "", "\n"));
    }

    private static List<Row> fileActions(
            Optional<KernelTable> current, TableChange change, long now, ToLongFunction<String> writtenAt) {
        boolean changesData = change.operation().changesData();
        List<Row> actions = new ArrayList<>();
        Set<String> removed = change.removed().stream().map(DataFile::path).collect(toSet());
        if (!removed.isEmpty()) {
            current.orElseThrow().files.get().stream()
                    .filter(file -> removed.contains(file.getPath()))
                    .map(file -> file.toRemoveFileRow(changesData, Optional.of(now)))
                    .forEach(file -> actions.add(SingleAction.createRemoveFileSingleAction(file)));
        }
        change.added().forEach(file -> actions.add(add(file, changesData, writtenAt.applyAsLong(file.path()))));
        return actions;
    }

    private static Metadata metadata(Optional<Metadata> before, TableLayout layout, long now) {
        StructType columns =
                DataTypeJsonSerDe.deserializeStructType(layout.schema().json());
        return new Metadata(
                before.map(Metadata::getId).orElseGet(() -> UUID.randomUUID().toString()),
                before.flatMap(Metadata::getName),
                before.flatMap(Metadata::getDescription),
                new Format(),
                columns.toJson(),
                columns,
                VectorUtils.buildArrayValue(layout.partitionBy(), StringType.STRING),
                before.flatMap(Metadata::getCreatedTime).or(() -> Optional.of(now)),
                VectorUtils.stringStringMapValue(
                        before.map(Metadata::getConfiguration).orElse(Map.of())));
    }

    private static Row commitInfo(TableChange change, String writeId, long timestamp, Map<String, Object> more) {
        Map<String, Object> info = new HashMap<>(more);
        info.put("timestamp", timestamp);
        info.put("engineInfo", "Lagoa");
        TableChange.Operation operation = change.operation();
        info.put("operation", operation.name());
        info.put("operationParameters", VectorUtils.stringStringMapValue(operation.parameters()));
        info.put("operationMetrics", VectorUtils.stringStringMapValue(operation.metrics()));
        info.put("isBlindAppend", false);
        info.put("userMetadata", CommitLog.note(writeId, Optional.of(change.provenance())));
        return row(new StructType().add("commitInfo", COMMIT_INFO), Map.of("commitInfo", row(COMMIT_INFO, info)));
    }

    private static Row add(DataFile file, boolean changesData, long writtenAt) {
        Map<String, Object> values = new HashMap<>(Map.of(
                "path", file.path(),
                "partitionValues", VectorUtils.stringStringMapValue(file.partition()),
                "size", file.size(),
                "modificationTime", writtenAt,
                "dataChange", changesData));
        file.statistics().ifPresent(json -> values.put("stats", json));
        if (!file.sources().isEmpty()) {
            Map<String, String> tags = Map.of(DataFile.SOURCES_TAG, String.join(",", file.sources()));
            values.put("tags", VectorUtils.stringStringMapValue(tags));
        }
        return SingleAction.createAddFileSingleAction(row(AddFile.FULL_SCHEMA, values));
    }

    private static Row row(StructType schema, Map<String, Object> byName) {
        Map<Integer, Object> values = new HashMap<>();
        byName.forEach((name, value) -> values.put(schema.indexOf(name), value));
        return new GenericRow(schema, values);
    }

    /** With a checksum, Spark resolves the table without running a job. The commit stands with or without either. */
    private static void writeChecksumAndCheckpoint(Engine kernel, TransactionCommitResult result) {
        for (PostCommitHook hook : result.getPostCommitHooks()) {
            try {
                hook.threadSafeInvoke(kernel);
            } catch (IOException | RuntimeException e) {
                LoggerFactory.getLogger(KernelTable.class).warn("Could not write {}", hook.getType(), e);
            }
        }
    }

    private List<AddFile> filesOf(ScanBuilder scan) {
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

    private DataFile dataFile(AddFile file) {
        Optional<String> sources = file.getTags()
                .map(tags -> VectorUtils.<String, String>toJavaMap(tags).get(DataFile.SOURCES_TAG));
        return new DataFile(
                file.getPath(),
                new Path(new Path(snapshot.getPath()), new Path(URI.create(file.getPath()))).toString(),
                file.getSize(),
                file.getNumRecords().orElse(0L),
                file.getStatsJson(),
                VectorUtils.toJavaMap(file.getPartitionValues()),
                sources.map(text -> Set.copyOf(List.of(text.split(",", -1)))).orElse(Set.of()),
                file.getDeletionVector().isPresent());
    }
}
