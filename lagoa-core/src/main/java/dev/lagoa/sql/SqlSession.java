package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.plan.CommandKind;
import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.spark.SparkCatalog;
import dev.lagoa.engine.spark.WriteCommand;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.scan.DeltaScans;
import dev.lagoa.util.Lazy;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.CompoundBody;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/** Runs statements on a lakehouse. Views and settings last from one statement to the next. */
public final class SqlSession {

    private final Lakehouse lakehouse;
    private final Engines engines;
    private final Lazy<SparkCatalog> catalog;
    private final BareQueries bareQueries;

    public SqlSession(Lakehouse lakehouse) {
        this.lakehouse = lakehouse;
        this.engines = lakehouse.engines();
        this.catalog = new Lazy<>(() -> lakehouse.sparkCatalog(engines.spark()));
        this.bareQueries = new BareQueries();
    }

    private SqlSession(SqlSession owner, Engines share) {
        this.lakehouse = Lakehouse.open(owner.lakehouse.location(), share);
        this.engines = share;
        this.catalog = owner.catalog;
        this.bareQueries = owner.bareQueries;
    }

    /** This session on a {@link Engines#share} of its engines, for a statement that runs beside others. */
    public SqlSession on(Engines share) {
        return new SqlSession(this, share);
    }

    /** The Spark session, with the lakehouse's tables as they are now. */
    public SparkSession spark() {
        // An older list, shown later, would hide a table from another thread's statement.
        synchronized (catalog) {
            catalog.get().show(lakehouse.tableNames());
        }
        return engines.spark();
    }

    /** The zone in which times are shown: UTC, unless a setting changes it. */
    public ZoneId zone() {
        return DateTimeUtils.getZoneId(engines.activateSettings().sessionLocalTimeZone());
    }

    /** Parses and resolves a statement. Nothing runs until the result is asked to. */
    public Statement prepare(String sql) {
        DeltaScans scans = new DeltaScans(lakehouse);
        return engines.bareAnalyzer()
                .flatMap(analyzer -> bareQueries.resolve(sql, analyzer, scans))
                .<Statement>map(plan ->
                        new Statement.Select(new Query(engines, scans, plan, () -> resolve(Plans.parse(spark(), sql)))))
                .orElseGet(() -> prepareInSession(sql));
    }

    private Statement prepareInSession(String sql) {
        SparkSession spark = spark();
        LogicalPlan parsed = Plans.parse(spark, sql);
        return explained(parsed, () -> {
            LogicalPlan resolved = parsed instanceof CompoundBody ? parsed : Plans.resolve(spark, parsed);
            if (!Plans.isCommand(resolved)) {
                return new Statement.Select(query(resolved));
            }
            Statement onSpark = new Statement.OnSpark(engines, sql, CommandKind.of(sql, resolved));
            return WriteCommand.of(spark, resolved, lakehouse.tablesLocation())
                    .map(write -> new WritePolicy(lakehouse, write))
                    .filter(WritePolicy::takesStatement)
                    .<Statement>map(policy ->
                            new WriteStatement(policy, query(policy.write().query()), onSpark))
                    .orElse(onSpark);
        });
    }

    /** Resolves a parsed query over the tables as they are now. */
    public LogicalPlan resolve(LogicalPlan parsed) {
        return explained(parsed, () -> Plans.resolve(spark(), parsed));
    }

    /** A query of a resolved plan. */
    public Query query(LogicalPlan resolved) {
        return new Query(engines, new DeltaScans(lakehouse), resolved);
    }

    /** Names a missing or broken table better than Spark does. */
    private <T> T explained(LogicalPlan parsed, Supplier<T> resolve) {
        try {
            return resolve.get();
        } catch (Exception thrown) {
            LagoaException failure = Failures.explain(thrown);
            List<String> tables = Plans.references(parsed).stream()
                    .flatMap(reference -> reference.table().stream())
                    .filter(table -> lakehouse.find(table).isEmpty())
                    .toList();
            Plans.missingTable(thrown).filter(tables::contains).ifPresent(lakehouse::require);
            throw failure;
        }
    }
}
