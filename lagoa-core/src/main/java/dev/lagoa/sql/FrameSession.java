package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.rules.DeltaTables;
import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.plugin.LakehouseAccess;
import dev.lagoa.engine.plugin.PlugIn;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.SparkCatalog;
import dev.lagoa.engine.spark.WriteCommand;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.scan.DeltaScans;
import dev.lagoa.lakehouse.write.StagedWrite;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.lakehouse.write.Written;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A Spark session for programs: the lakehouse is its catalog, and DuckDB runs what it can of its DataFrames. */
public final class FrameSession implements LakehouseAccess, AutoCloseable {

    private final PlugIn plugIn;
    private final Lakehouse lakehouse;
    private final SparkSession spark;
    private final SparkCatalog catalog;

    private FrameSession(PlugIn plugIn, Lakehouse lakehouse, SparkSession spark) {
        this.plugIn = plugIn;
        this.lakehouse = lakehouse;
        this.spark = spark;
        this.catalog = lakehouse.sparkCatalog(spark);
    }

    /** Takes engines whose Spark has not started. Opening a lakehouse may start it, and so comes second. */
    public static FrameSession start(Engines engines, Supplier<Lakehouse> lakehouse) {
        PlugIn plugIn = PlugIn.install(engines);
        FrameSession session = new FrameSession(plugIn, lakehouse.get(), engines.spark());
        session.showTables();
        plugIn.attach(session);
        return session;
    }

    public SparkSession spark() {
        return spark;
    }

    /** Writes with the lakehouse's own writer, whichever engine runs the frame. */
    public Written save(Dataset<Row> frame, String table, WriteOptions options) {
        if (Plans.DATABASES.stream()
                .anyMatch(database -> SparkCatalog.namesSomethingElse(spark, database, table, tablesLocation()))) {
            throw LagoaException.of("TABLE_OR_VIEW_ALREADY_EXISTS.HIDDEN", table);
        }
        WriteOptions guarded = WriteCommand.reads(frame.queryExecution().analyzed(), table)
                ? options.expecting(StoredTable.versionOf(lakehouse.find(table)))
                : options;
        Written written;
        try (StagedWrite staged = plugIn.run(frame, this, given -> lakehouse.stage(table, given, guarded))) {
            written = staged.commit();
        }
        showTables();
        return written;
    }

    @Override
    public DeltaTables tables() {
        return new DeltaScans(lakehouse);
    }

    @Override
    public String tablesLocation() {
        return lakehouse.tablesLocation();
    }

    @Override
    public void showTables() {
        // In one step, or a slower thread could put back an older list.
        synchronized (catalog) {
            catalog.show(lakehouse.tableNames());
        }
    }

    @Override
    public Optional<Writer> writer(WriteCommand write) {
        try {
            WritePolicy policy = new WritePolicy(lakehouse, write);
            return policy.takesFrame()
                    ? Optional.of(rows -> stage(write.table(), rows, policy.frameOptions()))
                    : Optional.empty();
        } catch (LagoaException unusual) {
            // Delta's writer takes more kinds of table and column, and has its own errors for the rest.
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        plugIn.detach();
    }

    private Runnable stage(String table, Rows rows, WriteOptions options) {
        StagedWrite staged = lakehouse.stage(table, rows, options);
        return () -> {
            try (staged) {
                staged.commit();
            }
            showTables();
        };
    }
}
