package dev.lagoa.engine.plugin;

import dev.lagoa.engine.rows.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.FileRelation;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A whole statement that DuckDB will run, as a leaf in which Spark's optimizer finds nothing to do. */
public final class DuckDbPlan extends LogicalPlan implements FileRelation {
    private final Offload offload;

    /** Spark copies a node through its public constructor. */
    public DuckDbPlan(Offload offload) {
        this.offload = offload;
    }

    Offload offload() {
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
        return Scala.seq(List.of());
    }

    @Override
    public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
        return this;
    }

    @Override
    public int productArity() {
        return 1;
    }

    @Override
    public Object productElement(int position) {
        return offload;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof DuckDbPlan;
    }
}
