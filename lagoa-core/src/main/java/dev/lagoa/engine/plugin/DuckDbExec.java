package dev.lagoa.engine.plugin;

import dev.lagoa.engine.rows.Scala;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.ArraySeq;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** The physical plan of a {@link DuckDbPlan}. DuckDB runs a collect, and Spark runs a request for an RDD. */
public final class DuckDbExec extends SparkPlan implements Offload.Leaf {
    private static final long serialVersionUID = 1L;

    private final transient Offload offload;

    /** Spark copies a node through its public constructor. */
    public DuckDbExec(Offload offload) {
        this.offload = offload;
    }

    /** Spark Connect starts a job for any plan but a local table, so for Connect the rows are computed here. */
    static SparkPlan of(Offload offload) {
        Optional<InternalRow[]> rows = Callers.includeConnectResult() ? offload.onDuckDb() : Optional.empty();
        return rows.isPresent()
                ? new LocalTableScanExec(offload.output(), new ArraySeq.ofRef<>(rows.get()), scala.Option.empty())
                : new DuckDbExec(offload);
    }

    @Override
    public Offload offload() {
        return offload;
    }

    @Override
    public InternalRow[] executeCollect() {
        return offload.onDuckDb()
                .orElseGet(() -> offload.onSpark().executedPlan().executeCollect());
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return offload.onSpark().executedPlan().execute();
    }

    @Override
    public Seq<Attribute> output() {
        return offload.output();
    }

    @Override
    public AttributeSet producedAttributes() {
        return outputSet();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Scala.none();
    }

    @Override
    public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return this;
    }
}
