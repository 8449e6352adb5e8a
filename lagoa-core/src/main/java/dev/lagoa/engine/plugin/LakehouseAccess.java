package dev.lagoa.engine.plugin;

import dev.lagoa.engine.duckdb.rules.DeltaTables;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.WriteCommand;
import java.util.Optional;

/** What the plug-in needs of a lakehouse. */
public interface LakehouseAccess {
    /** Stages the rows and returns the commit. Staging may be retried, and the commit may not. */
    interface Writer {
        Runnable stage(Rows rows);
    }

    /** The tables for one query, each pinned to one version. */
    DeltaTables tables();

    String tablesLocation();

    /** Makes Spark's catalog hold the tables as they are now. */
    void showTables();

    /** Lagoa's writer for the command, or empty if its result could differ from that of Delta's writer. */
    Optional<Writer> writer(WriteCommand write);
}
