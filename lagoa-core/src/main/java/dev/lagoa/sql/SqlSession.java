package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.plan.CommandKind;
import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.rows.Declined;
import dev.lagoa.engine.spark.BareAnalyzer;
import dev.lagoa.engine.spark.SparkCatalog;
import dev.lagoa.engine.spark.WriteCommand;
import dev.lagoa.engine.statement.EditReader;
import dev.lagoa.engine.statement.Resolver;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.scan.DeltaScans;
import dev.lagoa.util.Lazy;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
        return engines.bareAnalyzer()
                .flatMap(analyzer -> prepareBare(sql, analyzer))
                .orElseGet(() -> prepareInSession(sql));
    }

    private Optional<Statement> prepareBare(String sql, BareAnalyzer analyzer) {
        DeltaScans scans = new DeltaScans(lakehouse);
        Optional<LogicalPlan> query = bareQueries.resolve(sql, analyzer, scans);
        if (query.isPresent()) {
            return Optional.of(new Statement.Select(
                    new Query(engines, scans, query.get(), () -> resolve(Plans.parse(spark(), sql)))));
        }
        UnaryOperator<LogicalPlan> parts = part -> Optional.of(part)
                .filter(Plans::readsOnlyCurrentTables)
                .flatMap(current -> analyzer.resolve(current, scans::plainTable))
                .orElseThrow();
        try {
            return analyzer.parseAny(sql).flatMap(parsed -> own(sql, parsed, parts));
        } catch (Declined leftToASession) {
            return Optional.empty();
        }
    }

    private Statement prepareInSession(String sql) {
        SparkSession spark = spark();
        LogicalPlan parsed = Plans.parse(spark, sql);
        return explained(parsed, () -> {
            LogicalPlan resolved = parsed instanceof CompoundBody ? parsed : Plans.resolve(spark, parsed);
            if (!Plans.isCommand(resolved)) {
                return new Statement.Select(query(resolved));
            }
            CommandKind kind = CommandKind.of(sql, resolved);
            Statement onSpark = onSpark(sql, kind, "Spark carries out this kind of statement");
            try {
                return WriteCommand.of(spark, resolved, lakehouse.tablesLocation())
                        .map(write -> new WritePolicy(lakehouse, write))
                        .filter(WritePolicy::takesStatement)
                        .<Statement>map(policy ->
                                new WriteStatement(policy, query(policy.write().query()), onSpark))
                        .or(() -> own(sql, parsed, part -> Plans.resolve(spark, part)))
                        .orElse(onSpark);
            } catch (Declined declined) {
                return onSpark(sql, kind, declined.reason());
            }
        });
    }

    /** The statement as Lagoa carries it out, if it is of such a kind. It may throw {@link Declined}. */
    private Optional<Statement> own(String sql, LogicalPlan parsed, UnaryOperator<LogicalPlan> analyzer) {
        Resolver resolver = new Resolver(analyzer, lakehouse.tablesLocation());
        return new EditReader(resolver).read(parsed).map(edit -> {
            StoredTable table =
                    lakehouse.findAgain(edit.table()).orElseThrow(() -> new Declined("the table has no log"));
            return new OwnWrite(
                    lakehouse,
                    table,
                    new EditStatement(lakehouse, table, edit),
                    reason -> onSpark(sql, CommandKind.ROWS, reason));
        });
    }

    private Statement onSpark(String sql, CommandKind kind, String reason) {
        return new Statement.OnSpark(engines, () -> spark().sql(sql), kind, reason);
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
