package dev.lagoa.engine.plugin;

import dev.lagoa.engine.rows.Scala;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.FileRelation;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A whole statement that DuckDB will run. It is a leaf, so Spark's optimizer leaves it alone. */
public final class DuckDbPlan extends LogicalPlan implements Offload.Leaf, FileRelation {
    private final Offload offload;

    /** Spark copies a node through its public constructor. */
    public DuckDbPlan(Offload offload) {
        this.offload = offload;
    }

    @Override
    public Offload offload() {
        return offload;
    }

    @Override
    public Seq<Attribute> output() {
        return offload.output();
    }

    @Override
    public String[] inputFiles() {
        return offload.inputFiles();
    }

    @Override
    public Statistics stats() {
        return offload.onSpark().optimizedPlan().stats();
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
