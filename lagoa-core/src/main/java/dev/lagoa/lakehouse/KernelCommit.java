package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.toSet;

import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.hook.PostCommitHook;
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
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * One attempt at a commit, through Delta Kernel's internal transaction: its public one cannot change a schema, and its
 * replace gives the table a new id. Kernel's own retries stay off, since they are safe only for blind appends.
 */
final class KernelCommit {
    private static final StructType COMMIT_INFO = CommitInfo.FULL_SCHEMA.add("userMetadata", StringType.STRING);

    private KernelCommit() {}

    /** Whether the table asks nothing of its writers beyond plain files. */
    static boolean canWrite(StoredTable table) {
        Snapshot snapshot = table.snapshot();
        String schema = snapshot.getMetadata().getSchemaString();
        return snapshot.getProtocol().getMinWriterVersion() <= 2
                && !Boolean.parseBoolean(snapshot.getTableProperties().get("delta.appendOnly"))
                && !schema.matches("(?s).*(\"delta\\.invariants\"|\"__CHAR_VARCHAR_TYPE_STRING\""
                        + "|\"(nullable|containsNull|valueContainsNull)\" ?: ?false).*")
                && table.layout().hasPlainPartitions();
    }

    static void commit(
            Engine kernel, String location, String writeId, Optional<StoredTable> current, TableChange change) {
        long now = System.currentTimeMillis();
        boolean changesData = change.operation().changesData();
        List<Row> actions = new ArrayList<>();
        Set<String> removed = change.removed().stream().map(DataFile::path).collect(toSet());
        if (!removed.isEmpty()) {
            current.orElseThrow().files().stream()
                    .filter(file -> removed.contains(file.getPath()))
                    .map(file -> file.toRemoveFileRow(changesData, Optional.of(now)))
                    .forEach(file -> actions.add(SingleAction.createRemoveFileSingleAction(file)));
        }
        change.added().forEach(file -> actions.add(add(file, changesData, now)));
        Transaction transaction = new TransactionImpl(
                current.isEmpty(),
                new io.delta.kernel.internal.fs.Path(location),
                current.map(table -> (SnapshotImpl) table.snapshot()),
                "Lagoa",
                current.isEmpty() ? Operation.CREATE_TABLE : Operation.WRITE,
                current.isEmpty() ? Optional.of(new Protocol(1, 2)) : Optional.empty(),
                changedMetadata(current, change.layout(), now),
                (engine, rows, commit) -> DefaultFileSystemManagedTableOnlyCommitter.INSTANCE.commit(
                        engine,
                        rows.map(row -> row.isNullAt(SingleAction.COMMIT_INFO_ORDINAL)
                                ? row
                                : commitInfo(commit.getCommitInfo(), writeId, change)),
                        commit),
                Optional.empty(),
                Optional.empty(),
                Optional.of(0),
                0,
                System::currentTimeMillis);
        writeChecksumAndCheckpoint(
                kernel,
                transaction.commit(
                        kernel, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator()))));
    }

    private static Optional<Metadata> changedMetadata(Optional<StoredTable> current, TableLayout layout, long now) {
        if (current.isPresent() && current.get().layout().equals(layout)) {
            return Optional.empty();
        }
        StructType columns =
                DataTypeJsonSerDe.deserializeStructType(layout.schema().json());
        Optional<Metadata> before = current.map(table -> table.snapshot().getMetadata());
        return Optional.of(new Metadata(
                before.map(Metadata::getId).orElseGet(() -> UUID.randomUUID().toString()),
                before.flatMap(Metadata::getName),
                before.flatMap(Metadata::getDescription),
                new Format(),
                columns.toJson(),
                columns,
                VectorUtils.buildArrayValue(layout.partitionBy(), StringType.STRING),
                before.flatMap(Metadata::getCreatedTime).or(() -> Optional.of(now)),
                VectorUtils.stringStringMapValue(
                        before.map(Metadata::getConfiguration).orElse(Map.of()))));
    }

    /** Kernel's own has no place for {@code userMetadata}, nor a name for a merge or a restore. */
    private static Row commitInfo(CommitInfo kernels, String writeId, TableChange change) {
        Row info = row(
                COMMIT_INFO,
                Map.of(
                        "timestamp", kernels.getTimestamp(),
                        "txnId", kernels.getTxnId().orElse(writeId),
                        "engineInfo", "Lagoa",
                        "operation", change.operation().name(),
                        "operationParameters",
                                VectorUtils.stringStringMapValue(
                                        change.operation().parameters()),
                        "operationMetrics",
                                VectorUtils.stringStringMapValue(
                                        change.operation().metrics()),
                        "isBlindAppend", false,
                        "userMetadata", CommitLog.note(writeId, Optional.of(change.provenance()))));
        return row(new StructType().add("commitInfo", COMMIT_INFO), Map.of("commitInfo", info));
    }

    private static Row add(DataFile file, boolean changesData, long now) {
        Map<String, Object> values = new HashMap<>(Map.of(
                "path", file.path(),
                "partitionValues", VectorUtils.stringStringMapValue(file.partition()),
                "size", file.size(),
                "modificationTime", now,
                "dataChange", changesData));
        file.statistics().ifPresent(json -> values.put("stats", json));
        if (!file.sources().isEmpty()) {
            values.put(
                    "tags",
                    VectorUtils.stringStringMapValue(Map.of(DataFile.SOURCES_TAG, String.join(",", file.sources()))));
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
                LoggerFactory.getLogger(KernelCommit.class).warn("Could not write {}", hook.getType(), e);
            }
        }
    }
}
