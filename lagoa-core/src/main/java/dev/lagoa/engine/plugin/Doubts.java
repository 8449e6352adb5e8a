package dev.lagoa.engine.plugin;

import dev.lagoa.engine.Scala;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;

/** Reasons, beyond the translator's own, to leave a DataFrame to Spark. */
final class Doubts {
    private static final Pattern MAY_CHANGE_ANSWERS = Pattern.compile("spark\\.(sql|databricks)\\..*");

    /** Settings that the translator follows, that Lagoa or Delta sets, or that change only how Spark works or shows a result. */
    private static final Pattern UNDERSTOOD = Pattern.compile(
            "spark\\.databricks\\.delta\\.(snapshotPartitions|lastCommitVersionInSession|typeWidening\\..*)"
                    + "|spark\\.sql\\.(ansi\\.enabled|session\\.timeZone|datetime\\.java8API\\.enabled"
                    + "|extensions|catalogImplementation|catalog\\..*|sources\\.default|warehouse\\.dir|artifact\\..*"
                    + "|parquet\\.(outputTimestampType|fieldId\\..*)|shuffle\\..*|adaptive\\..*|autoBroadcastJoinThreshold|broadcastTimeout"
                    + "|files\\.maxPartitionBytes|execution\\.(arrow|pyspark|pandas|pythonUDF)\\..*|pyspark\\..*|repl\\..*"
                    + "|codegen\\..*|debug\\..*|ui\\..*)");

    private Doubts() {}

    static Optional<String> about(SparkSession session, LogicalPlan plan) {
        if (plan.isStreaming()) {
            return Optional.of("it reads a stream");
        }
        if (!plan.deterministic()) {
            return Optional.of("it has an expression that is not repeatable");
        }
        return Scala.map(session.sessionState().conf().getAllConfs()).keySet().stream()
                .filter(key -> MAY_CHANGE_ANSWERS.matcher(key).matches()
                        && !UNDERSTOOD.matcher(key).matches())
                .sorted()
                .findFirst()
                .map(key -> "the setting " + key + " may change the answer");
    }

    static LogicalPlan withCachedData(SparkSession session, LogicalPlan plan) {
        return session.sharedState().cacheManager().useCachedData(plan);
    }

    /** Of a plan in which Spark has put its cached frames. Their rows may be older than the files'. */
    static Optional<String> aboutCache(LogicalPlan plan) {
        boolean cached = Stream.concat(Stream.of(plan), Scala.list(plan.subqueriesAll()).stream())
                .anyMatch(part -> part.exists(InMemoryRelation.class::isInstance));
        return cached ? Optional.of("it reads a cached DataFrame") : Optional.empty();
    }

    /** Delta's writer knows which cached frames a write makes stale. */
    static Optional<String> aboutWriting(SparkSession session) {
        return session.sharedState().cacheManager().isEmpty()
                ? Optional.empty()
                : Optional.of("a DataFrame is cached, and the write may make it stale");
    }
}
