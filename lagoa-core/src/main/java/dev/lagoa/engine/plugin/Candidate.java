package dev.lagoa.engine.plugin;

import dev.lagoa.engine.rows.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Marks the top of a query that DuckDB may run. To Spark's cache it is the same as the query. */
public final class Candidate extends LogicalPlan {
    /** The query before optimization. The record hides the plan from Spark's tree traversals. */
    public record Resolved(LogicalPlan plan, LakehouseAccess lakehouse) {
        @Override
        public String toString() {
            return "for DuckDB";
        }
    }

    private final LogicalPlan child;
    private final Resolved resolved;

    /** Spark copies a node through its public constructor. */
    public Candidate(LogicalPlan child, Resolved resolved) {
        this.child = child;
        this.resolved = resolved;
    }

    LogicalPlan child() {
        return child;
    }

    Resolved asResolved() {
        return resolved;
    }

    @Override
    public Seq<Attribute> output() {
        return child.output();
    }

    @Override
    public Seq<LogicalPlan> children() {
        return Scala.seq(List.of(child));
    }

    @Override
    public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
        return new Candidate(children.head(), resolved);
    }

    @Override
    public LogicalPlan doCanonicalize() {
        return child.canonicalized();
    }

    @Override
    public int productArity() {
        return 2;
    }

    @Override
    public Object productElement(int position) {
        return position == 0 ? child : resolved;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof Candidate;
    }
}
