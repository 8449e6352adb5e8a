package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Lazy;
import dev.lagoa.engine.Plans;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.SparkCatalog;
import dev.lagoa.engine.TableWrite;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.DeltaScans;
import dev.lagoa.lakehouse.Lakehouse;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.CompoundBody;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Runs statements on a lakehouse. Views and settings last from one statement to the next. */
public final class SqlSession {
    /** Commands that compute no rows of a table, and so are no work for an engine. */
    private static final Pattern CATALOG_COMMAND = Pattern.compile(
            "(Show|Describe|Explain|Set|Reset|Drop|Refresh|Use|Comment|Noop).*|.*(View|Variable|Function|Namespace).*");

    private final Lakehouse lakehouse;
    private final Engines engines;
    private final Lazy<SparkCatalog> catalog;

    public SqlSession(Lakehouse lakehouse, Engines engines) {
        this.lakehouse = lakehouse;
        this.engines = engines;
        this.catalog = new Lazy<>(() -> new SparkCatalog(engines.spark(), lakehouse.tablesLocation()));
    }

    /** The Spark session, with the lakehouse's tables as they are now. */
    public SparkSession spark() {
        catalog.get().show(lakehouse.tableNames());
        return engines.spark();
    }

    /** Parses and resolves a statement. Nothing runs until the result is asked to. */
    public Statement prepare(String sql) {
        SparkSession spark = spark();
        LogicalPlan parsed = Plans.parse(spark, sql);
        return explained(parsed, () -> {
            Optional<TableWrite> write = TableWrite.of(spark, parsed, lakehouse.tablesLocation());
            if (write.isPresent()) {
                return WriteStatement.of(
                        lakehouse,
                        write.get(),
                        query(write.get().query(), engines.settings().today()));
            }
            LogicalPlan resolved = parsed instanceof CompoundBody ? parsed : Plans.resolve(spark, parsed);
            if (resolved instanceof CompoundBody || resolved.exists(Command.class::isInstance)) {
                return new Statement.OnSpark(
                        engines,
                        sql,
                        !CATALOG_COMMAND.matcher(resolved.nodeName()).matches());
            }
            return new Statement.Select(query(resolved, engines.settings().today()));
        });
    }

    /** Resolves a parsed query whose {@code current_date()} is the given day. */
    public Query resolve(LogicalPlan parsed, LocalDate today) {
        return explained(parsed, () -> query(Plans.resolve(spark(), parsed), Optional.of(today)));
    }

    private Query query(LogicalPlan resolved, Optional<LocalDate> today) {
        return new Query(
                engines,
                new DeltaScans(lakehouse),
                today.map(day -> Plans.withToday(resolved, day)).orElse(resolved));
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
            if (failure.condition().equals("TABLE_OR_VIEW_NOT_FOUND")) {
                tables.stream()
                        .filter(table -> failure.getMessage().contains("`" + table + "`"))
                        .forEach(lakehouse::require);
            }
            throw failure;
        }
    }
}
