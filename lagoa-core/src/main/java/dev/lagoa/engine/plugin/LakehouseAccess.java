package dev.lagoa.engine.plugin;

import dev.lagoa.engine.duckdb.rules.DeltaTables;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.WriteCommand;
import java.util.Optional;

/** What the plug-in needs of a lakehouse. */
public interface LakehouseAccess {
    /** Writes rows beside a table, which can be repeated if it fails, and gives the commit, which cannot. */
    interface Writer {
        Runnable stage(Rows rows);
    }

    /** For one query, which sees each table at one version. */
    DeltaTables tables();

    String tablesLocation();

    /** Makes Spark's catalog hold the tables as they are now. */
    void showTables();

    /** Nothing unless the lakehouse's own writer would leave the table that Delta's would. */
    Optional<Writer> writer(WriteCommand write);
}
