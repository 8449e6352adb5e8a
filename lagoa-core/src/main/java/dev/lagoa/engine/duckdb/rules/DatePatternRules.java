package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.FromUnixTime;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUnixTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixTimestamp;
import org.jspecify.annotations.Nullable;

/** Formatting and parsing with a constant {@link DatePattern}. */
final class DatePatternRules {
    /** The seconds since 1970 of the years 1 to 9999. */
    private static final String PLAIN_SECONDS = "{0} BETWEEN -62135596800 AND 253402300799";

    private DatePatternRules() {}

    static void register(ExpressionRules rules) {
        rules.add(DateFormatClass.class, DatePatternRules::format);
        rules.add(FromUnixTime.class, call -> format(call, PLAIN_SECONDS, call.sql("make_timestamp({0} * 1000000)")));
        rules.add(
                GetTimestamp.class,
                call -> parse(
                        call,
                        clock -> DatetimeRules.fromClock(clock, call.node().dataType())));
        rules.add(UnixTimestamp.class, DatePatternRules::seconds);
        rules.add(ToUnixTimestamp.class, DatePatternRules::seconds);
    }

    private static @Nullable String format(Call<DateFormatClass> call) {
        return Types.isTimestamp(call.type(0))
                ? format(call, CastRules.PLAIN_YEAR, DatetimeRules.clock(call.sql("{0}"), call.type(0)))
                : null;
    }

    private static @Nullable String format(Call<?> call, String test, String clock) {
        return DatePattern.of(call)
                .map(pattern -> call.guarded(test, "strftime({x}, {y})", clock, pattern.directives()))
                .orElse(null);
    }

    private static @Nullable String seconds(Call<? extends ToTimestamp> call) {
        UnaryOperator<String> seconds = clock -> "epoch_us(" + clock + ") // 1000000";
        if (Types.isText(call.type(0))) {
            return parse(call, seconds);
        }
        // Spark checks the pattern, though only text needs one.
        return DatePattern.of(call)
                .map(unused -> seconds.apply(call.sql("{0}")))
                .orElse(null);
    }

    private static @Nullable String parse(Call<? extends ToTimestamp> call, UnaryOperator<String> fromClock) {
        DatePattern pattern = DatePattern.of(call).orElse(null);
        if (pattern == null || !Types.isText(call.type(0))) {
            return null;
        }
        // Trying one pattern after another is common, and Spark's code is slowest on the text that it refuses.
        String worthTrying = pattern.separator()
                .filter(unused -> !call.node().failOnError())
                .map(sign -> "contains({0}, " + DuckSql.text(sign) + ")")
                .orElse("{0} IS NOT NULL");
        return pattern.shape()
                .map(shape -> CastRules.parsed(
                        call, shape, fromClock.apply("try_strptime({0}, {y})"), worthTrying, pattern.directives()))
                .orElse(null);
    }
}
