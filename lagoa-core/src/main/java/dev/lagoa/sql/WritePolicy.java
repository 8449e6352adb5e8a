package dev.lagoa.sql;

import dev.lagoa.engine.spark.WriteCommand;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.write.Batch;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.lakehouse.write.WriteOptions;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** Decides whether the lakehouse's own writer makes a write that was asked of Spark, and with what options. */
record WritePolicy(Lakehouse lakehouse, WriteCommand write, Optional<StoredTable> stored) {
    WritePolicy(Lakehouse lakehouse, WriteCommand write) {
        this(lakehouse, write, lakehouse.find(write.table()));
    }

    /** A statement's columns are stored in the types that Power BI reads, even where Delta would keep others. */
    boolean takesStatement() {
        return write.partitionBy().isEmpty() && honoursTable();
    }

    /** A program must get exactly the table that Delta's writer would leave. */
    boolean takesFrame() {
        WriteOptions options = frameOptions();
        StructType given = write.query().schema();
        StructType after = lakehouse.schemaAfter(write.table(), Batch.of(given, List.of()), options);
        if (lakehouse.localPath().isEmpty() || !after.sameType(given) || !honoursTable()) {
            return false;
        }
        if (stored.isEmpty()) {
            return options.partitionBy().isPresent();
        }
        boolean samePartitions =
                options.partitionBy().stream().allMatch(stored.get().partitionColumns()::equals);
        return !onlyCreates()
                && (write.mayChangeColumns() || (stored.get().schema().equals(after) && samePartitions));
    }

    /** A statement that overwrites a table simply follows any writer that came first. */
    WriteOptions statementOptions() {
        return options(!onlyCreates());
    }

    WriteOptions frameOptions() {
        return options(write.kind() == WriteCommand.Kind.APPEND);
    }

    private WriteOptions options(boolean followsOtherWriters) {
        WriteOptions options = switch (write.kind()) {
            case APPEND -> WriteOptions.of(WriteMode.APPEND);
            case OVERWRITE -> WriteOptions.replace();
            case CREATE, CREATE_IF_ABSENT, CREATE_OR_REPLACE ->
                WriteOptions.replace().partitionedBy(write.partitionBy());
        };
        return followsOtherWriters && !WriteCommand.reads(write.query(), write.table())
                ? options
                : options.expecting(StoredTable.versionOf(stored));
    }

    private boolean onlyCreates() {
        return write.kind() == WriteCommand.Kind.CREATE || write.kind() == WriteCommand.Kind.CREATE_IF_ABSENT;
    }

    /** SQL's REPLACE drops a comment and properties, which the lakehouse's writer would keep. */
    private boolean honoursTable() {
        return stored.map(table -> table.isPlain()
                        && !(write.kind() == WriteCommand.Kind.CREATE_OR_REPLACE && table.hasCommentOrProperties()))
                .orElse(true);
    }
}
