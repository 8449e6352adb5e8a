package dev.lagoa.engine.statement;

import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.plan.SqlTokens;
import dev.lagoa.engine.rows.Scala;
import dev.lagoa.engine.spark.SparkFrames;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.CompoundPlanStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SingleStatement;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.command.RunnableCommand;
import scala.Enumeration;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A write inside a BEGIN ... END script. Spark's interpreter runs it as a command, which offers it to Lagoa first. */
public final class ScriptWrite extends LogicalPlan implements RunnableCommand {
    private static final Set<String> VERBS =
            Set.of("INSERT", "MERGE", "UPDATE", "DELETE", "CREATE", "ALTER", "WITH", "FROM");

    /** @param taker is given the statement's text, and says whether it has carried it out */
    public record Offer(SingleStatement statement, Predicate<String> taker) {}

    private final Offer offer;
    private Seq<Enumeration.Value> nodePatterns = Scala.seq(List.of(TreePattern.COMMAND()));

    /** Spark copies a node through its public constructor. */
    public ScriptWrite(Offer offer) {
        this.offer = offer;
    }

    /** A parsed script in which each write is offered to the taker. */
    public static LogicalPlan inScript(LogicalPlan script, Predicate<String> taker) {
        return (LogicalPlan) offering(script, taker);
    }

    /** Spark's own transformations lose a block's handlers and the ELSE of an IF, so each node is copied field by field. */
    private static Object offering(Object part, Predicate<String> taker) {
        if (part instanceof SingleStatement statement) {
            boolean writes = Plans.isCommand(statement.parsedPlan())
                    && VERBS.contains(SqlTokens.of(statement.getText()).get(0).word());
            return writes ? statement.makeCopy(new Object[] {new ScriptWrite(new Offer(statement, taker))}) : part;
        }
        if (part instanceof CompoundPlanStatement && part instanceof LogicalPlan node) {
            return node.makeCopy(IntStream.range(0, node.productArity())
                    .mapToObj(i -> offering(node.productElement(i), taker))
                    .toArray());
        }
        if (part instanceof Seq<?> parts) {
            return Scala.seq(
                    Scala.stream(parts).map(each -> offering(each, taker)).toList());
        }
        return part instanceof Option<?> optional ? optional.map(value -> offering(value, taker)) : part;
    }

    @Override
    public Seq<Row> run(SparkSession spark) {
        if (!offer.taker().test(offer.statement().getText())) {
            Dataset<Row> unused = SparkFrames.of(spark, offer.statement().parsedPlan());
        }
        return Scala.none();
    }

    @Override
    public Seq<Enumeration.Value> nodePatterns() {
        return nodePatterns;
    }

    /** Scala's name for the setter of a trait's field. */
    @Override
    public void org$apache$spark$sql$catalyst$plans$logical$Command$_setter_$nodePatterns_$eq(
            Seq<Enumeration.Value> patterns) {
        nodePatterns = patterns;
    }

    @Override
    public int productArity() {
        return 1;
    }

    @Override
    public Object productElement(int position) {
        return offer;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof ScriptWrite;
    }

    @Override
    public Seq<Attribute> output() {
        return Scala.none();
    }

    @Override
    public Seq<LogicalPlan> children() {
        return Scala.none();
    }

    @Override
    public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
        return this;
    }
}
