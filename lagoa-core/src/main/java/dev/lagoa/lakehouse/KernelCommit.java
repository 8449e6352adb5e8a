package dev.lagoa.lakehouse;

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
import io.delta.kernel.internal.actions.Format;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.commit.DefaultFileSystemManagedTableOnlyCommitter;
import io.delta.kernel.internal.data.GenericRow;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.types.StructType;
import org.slf4j.LoggerFactory;

/**
 * One attempt at a commit, through Delta Kernel's internal transaction: its public one cannot change a schema, and its
 * replace gives the table a new id. Kernel's own retries stay off, since they are safe only for blind appends.
 */
final class KernelCommit {
    private KernelCommit() {}

    /** Whether the table asks nothing of its writers beyond plain files. */
    static boolean canWrite(StoredTable table) {
        Snapshot snapshot = table.snapshot();
        return snapshot.getProtocol().getMinWriterVersion() <= 2
                && snapshot.getPartitionColumnNames().isEmpty()
                && !Boolean.parseBoolean(snapshot.getTableProperties().get("delta.appendOnly"))
                && !snapshot.getMetadata()
                        .getSchemaString()
                        .matches("(?s).*(\"delta\\.invariants\"|\"nullable\":false).*");
    }

    static long commit(
            Engine kernel, String location, Optional<StoredTable> current, TableChange change, StructType schema) {
        List<Row> actions = new ArrayList<>();
        long now = System.currentTimeMillis();
        if (current.isPresent() && change.options().mode() == WriteMode.REPLACE) {
            current.get()
                    .files()
                    .forEach(file -> actions.add(
                            SingleAction.createRemoveFileSingleAction(file.toRemoveFileRow(true, Optional.of(now)))));
        }
        change.files().forEach(file -> actions.add(add(file, now)));
        Transaction transaction = new TransactionImpl(
                current.isEmpty(),
                new io.delta.kernel.internal.fs.Path(location),
                current.map(table -> (SnapshotImpl) table.snapshot()),
                "Lagoa",
                current.isEmpty() ? Operation.CREATE_TABLE : Operation.WRITE,
                current.isEmpty() ? Optional.of(new Protocol(1, 2)) : Optional.empty(),
                changedMetadata(current, schema, now),
                DefaultFileSystemManagedTableOnlyCommitter.INSTANCE,
                Optional.empty(),
                Optional.empty(),
                Optional.of(0),
                0,
                System::currentTimeMillis);
        TransactionCommitResult result = transaction.commit(
                kernel, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
        writeChecksumAndCheckpoint(kernel, result);
        return result.getVersion();
    }

    private static Optional<Metadata> changedMetadata(Optional<StoredTable> current, StructType schema, long now) {
        io.delta.kernel.types.StructType columns = DataTypeJsonSerDe.deserializeStructType(schema.json());
        if (current.isPresent()) {
            Metadata metadata = current.get().snapshot().getMetadata();
            return metadata.getSchema().equals(columns)
                    ? Optional.empty()
                    : Optional.of(metadata.withNewSchema(columns));
        }
        return Optional.of(new Metadata(
                UUID.randomUUID().toString(),
                Optional.empty(),
                Optional.empty(),
                new Format(),
                columns.toJson(),
                columns,
                VectorUtils.buildArrayValue(List.of(), io.delta.kernel.types.StringType.STRING),
                Optional.of(now),
                VectorUtils.stringStringMapValue(Map.of())));
    }

    private static Row add(DataFile file, long now) {
        Map<Integer, Object> values = new HashMap<>();
        Map.of(
                        "path", file.name(),
                        "partitionValues", VectorUtils.stringStringMapValue(Map.of()),
                        "size", file.size(),
                        "modificationTime", now,
                        "dataChange", true,
                        "stats", file.statistics())
                .forEach((name, value) -> values.put(AddFile.FULL_SCHEMA.indexOf(name), value));
        return SingleAction.createAddFileSingleAction(new GenericRow(AddFile.FULL_SCHEMA, values));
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
