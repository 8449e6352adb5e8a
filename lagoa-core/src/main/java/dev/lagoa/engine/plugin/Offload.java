package dev.lagoa.engine.plugin;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.duckdb.DuckArrow;
import dev.lagoa.engine.rows.Declined;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.rows.Scala;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.spark.SparkFrames;
import dev.lagoa.engine.spark.WriteCommand;
import dev.lagoa.util.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection$;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.Seq;

/**
 * A statement that DuckDB is to run, and the way back to Spark. Whatever fails on DuckDB runs again on Spark, so that
 * a program catches the exceptions that it would catch without Lagoa.
 */
public final class Offload {
    record Setting(Engines engines, SparkSession session, EngineChoice choice, LakehouseAccess host) {}

    /** Runs the rows, which can be repeated, and gives the last step, which cannot. */
    private interface Work extends Function<Rows.OnDuckDb, Supplier<InternalRow[]>> {}

    private static final Logger LOG = LoggerFactory.getLogger(Offload.class);

    private final Setting setting;
    private final LogicalPlan statement;
    private final LogicalPlan rows;
    private final Query query;
    private final Work work;
    private final Lazy<QueryExecution> onSpark = new Lazy<>(this::planOnSpark);
    private String sql = "";

    private Offload(Setting setting, LogicalPlan statement, LogicalPlan rows, Work work) {
        this.setting = setting;
        this.statement = statement;
        this.rows = rows;
        this.query = new Query(setting.engines(), setting.host().tables(), rows);
        this.work = work;
    }

    static Offload ofQuery(Setting setting, LogicalPlan plan) {
        // What show() asks for. Spark's own code turns the few values into text.
        if (plan instanceof GlobalLimit limit
                && limit.child() instanceof LocalLimit local
                && local.child() instanceof Project text
                && text.projectList().forall(column -> column instanceof Alias alias && isPretty(alias.child()))) {
            LogicalPlan values = new GlobalLimit(limit.limitExpr(), new LocalLimit(local.limitExpr(), text.child()));
            return collecting(setting, plan, values, Scala.list(text.expressions()));
        }
        return collecting(setting, plan, plan, Scala.list(plan.output()));
    }

    static Offload ofWrite(Setting setting, LogicalPlan command, WriteCommand write, LakehouseAccess.Writer writer) {
        return new Offload(setting, command, write.rows().query(), rows -> {
            Runnable commit = writer.stage(rows);
            return () -> {
                commit.run();
                return new InternalRow[0];
            };
        });
    }

    private static boolean isPretty(Expression value) {
        return value instanceof ToPrettyString pretty && pretty.child() instanceof Attribute;
    }

    private static Offload collecting(
            Setting setting, LogicalPlan statement, LogicalPlan values, List<? extends Expression> columns) {
        return new Offload(setting, statement, values, rows -> {
            UnsafeProjection projection = UnsafeProjection$.MODULE$.create(Scala.seq(columns), values.output());
            InternalRow[] all =
                    DuckArrow.collect(setting.engines().duckDb(), rows, projection, mostBytes(setting.session()));
            return () -> all;
        });
    }

    /** Past Spark's own limit on a result, Spark has the last word. */
    private static long mostBytes(SparkSession session) {
        long limit = session.sparkContext().conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
        return Math.min(limit > 0 ? limit : Long.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4);
    }

    /** The statement as a leaf, if there is no doubt and the translator has a rule for all of it. */
    Optional<LogicalPlan> plan(Optional<String> doubt) {
        return attempt(() -> {
            doubt.or(() -> FallbackReasons.about(rows)).ifPresent(reason -> {
                throw new Declined(reason);
            });
            sql = query.run(Offload::duckDbs).sql();
            return new DuckDbPlan(this);
        });
    }

    /** Nothing if Spark must run it after all. */
    Optional<InternalRow[]> onDuckDb() {
        return attempt(() -> query.run(given -> work.apply(duckDbs(given))))
                .map(last -> setting.engines().actingFor(setting.session(), last));
    }

    QueryExecution onSpark() {
        return onSpark.get();
    }

    Seq<Attribute> output() {
        return statement.output();
    }

    String[] inputFiles() {
        return setting.engines()
                .actingFor(
                        setting.session(),
                        () -> SparkFrames.of(setting.session(), statement).inputFiles());
    }

    /** What {@code explain()} shows. */
    @Override
    public String toString() {
        return sql;
    }

    private static Rows.OnDuckDb duckDbs(Rows rows) {
        if (rows instanceof Rows.OnSpark declined) {
            throw new Declined(declined.detail());
        }
        return (Rows.OnDuckDb) rows;
    }

    private <T> Optional<T> attempt(Supplier<T> onDuckDb) {
        try {
            return Optional.of(setting.engines().actingFor(setting.session(), onDuckDb));
        } catch (Exception failure) {
            if (Thread.currentThread().isInterrupted() || setting.engines().isCancelled()) {
                throw Engines.cancelled();
            }
            if (setting.choice() != EngineChoice.DUCKDB) {
                LOG.info("Spark runs the query: {}", failure.getMessage());
                return Optional.empty();
            }
            if (failure instanceof Declined) {
                throw PlugIn.needsSpark(String.valueOf(failure.getMessage()));
            }
            throw failure;
        }
    }

    private QueryExecution planOnSpark() {
        return setting.engines().actingFor(setting.session(), () -> {
            QueryExecution execution =
                    setting.session().sessionState().executePlan(statement, CommandExecutionMode.NON_ROOT());
            execution.assertOptimized();
            return execution;
        });
    }
}
