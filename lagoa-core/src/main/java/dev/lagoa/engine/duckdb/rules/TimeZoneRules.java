package dev.lagoa.engine.duckdb.rules;

import com.google.common.collect.Lists;
import dev.lagoa.engine.duckdb.DuckSql;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.catalyst.expressions.FromUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUTCTimestamp;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** Moves times between UTC and a zone whose clocks no longer change, such as Brazil's, by the offsets that Java knows. */
final class TimeZoneRules {
    private TimeZoneRules() {}

    static void register(ExpressionRules rules) {
        rules.add(FromUTCTimestamp.class, call -> shift(call, "add", ZoneOffsetTransition::toEpochSecond));
        rules.add(ToUTCTimestamp.class, call -> shift(call, "subtract", TimeZoneRules::localStart));
    }

    /** Java gives a local time that is skipped or repeated the offset from before the change. */
    private static long localStart(ZoneOffsetTransition change) {
        return change.toEpochSecond()
                + Math.max(
                        change.getOffsetBefore().getTotalSeconds(),
                        change.getOffsetAfter().getTotalSeconds());
    }

    private static @Nullable String shift(Call<?> call, String function, ToLongFunction<ZoneOffsetTransition> start) {
        ZoneRules zone = rulesOf(call.constantText(1));
        if (zone == null || !zone.getTransitionRules().isEmpty()) {
            return null;
        }
        StringBuilder changes = new StringBuilder();
        for (ZoneOffsetTransition change : Lists.reverse(zone.getTransitions())) {
            changes.append(" WHEN micros >= %s THEN %s"
                    .formatted(
                            micros(start.applyAsLong(change)),
                            micros(change.getOffsetAfter().getTotalSeconds())));
        }
        String earliest = micros(zone.getOffset(Instant.MIN).getTotalSeconds());
        String offset = changes.isEmpty() ? earliest : "CASE" + changes + " ELSE " + earliest + " END";
        return DuckSql.let(
                "micros", call.sql("epoch_us({0})"), "make_timestamptz(" + function + "(micros, " + offset + "))");
    }

    private static @Nullable ZoneRules rulesOf(@Nullable String name) {
        try {
            return name == null ? null : DateTimeUtils.getZoneId(name).getRules();
        } catch (DateTimeException unknown) {
            return null;
        }
    }

    private static String micros(long seconds) {
        return "(" + TimeUnit.SECONDS.toMicros(seconds) + ")::BIGINT";
    }
}
