package dev.lagoa.engine.plugin;

import dev.lagoa.engine.spark.SparkCache;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Reasons, beyond the translator's own, to leave a DataFrame to Spark. */
final class FallbackReasons {
    private FallbackReasons() {}

    static Optional<String> about(LogicalPlan plan) {
        if (plan.isStreaming()) {
            return Optional.of("it reads a stream");
        }
        return plan.deterministic() ? Optional.empty() : Optional.of("it has an expression that is not repeatable");
    }

    /** Delta's writer knows which cached frames a write makes stale. */
    static Optional<String> aboutWriting(SparkSession session) {
        return SparkCache.isEmpty(session)
                ? Optional.empty()
                : Optional.of("a DataFrame is cached, and the write may make it stale");
    }
}
