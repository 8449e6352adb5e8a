package dev.lagoa.engine.plugin;

import java.util.function.Predicate;

/** Who is having a plan made. Spark tells an extension nothing of this, so it is read from the stack. */
final class Callers {
    private static final String DELTA = "org.apache.spark.sql.delta.";
    private static final String CACHE = "org.apache.spark.sql.execution.CacheManager";
    private static final String STREAMING = "org.apache.spark.sql.execution.streaming.";

    private Callers() {}

    static boolean includeDelta() {
        return include(frame -> frame.getClassName().startsWith(DELTA));
    }

    /** Delta notes which files its queries read, and the cache and streams look inside their plans. */
    static boolean needSparksOwnPlan() {
        return include(frame -> frame.getClassName().startsWith(DELTA)
                || frame.getClassName().startsWith(CACHE)
                || frame.getClassName().startsWith(STREAMING));
    }

    /** Whether the Connect server is about to send this plan's rows to its client. */
    static boolean includeConnectResult() {
        return include(frame -> frame.getClassName().endsWith(".SparkConnectPlanExecution")
                && frame.getMethodName().equals("processAsArrowBatches"));
    }

    private static boolean include(Predicate<StackWalker.StackFrame> wanted) {
        return StackWalker.getInstance().walk(frames -> frames.anyMatch(wanted));
    }
}
