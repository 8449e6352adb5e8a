package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.AddMonths;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.DayName;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.DayOfYear;
import org.apache.spark.sql.catalyst.expressions.Hour;
import org.apache.spark.sql.catalyst.expressions.LastDay;
import org.apache.spark.sql.catalyst.expressions.MakeDate;
import org.apache.spark.sql.catalyst.expressions.MillisToTimestamp;
import org.apache.spark.sql.catalyst.expressions.Minute;
import org.apache.spark.sql.catalyst.expressions.MonthName;
import org.apache.spark.sql.catalyst.expressions.MonthsBetween;
import org.apache.spark.sql.catalyst.expressions.Quarter;
import org.apache.spark.sql.catalyst.expressions.Second;
import org.apache.spark.sql.catalyst.expressions.SecondsToTimestamp;
import org.apache.spark.sql.catalyst.expressions.SubtractDates;
import org.apache.spark.sql.catalyst.expressions.SubtractTimestamps;
import org.apache.spark.sql.catalyst.expressions.TimestampAdd;
import org.apache.spark.sql.catalyst.expressions.TimestampAddInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampDiff;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixDate;
import org.apache.spark.sql.catalyst.expressions.UnixMicros;
import org.apache.spark.sql.catalyst.expressions.UnixMillis;
import org.apache.spark.sql.catalyst.expressions.UnixSeconds;
import org.apache.spark.sql.catalyst.expressions.WeekDay;
import org.apache.spark.sql.catalyst.expressions.WeekOfYear;
import org.apache.spark.sql.catalyst.expressions.YearOfWeek;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Parts of dates and times, and arithmetic on them. */
final class DatetimeRules {
    private static final Map<String, String> DATE_UNITS = Map.of(
            "year", "year", "yyyy", "year", "yy", "year", "quarter", "quarter", "month", "month", "mm", "month", "mon",
            "month", "week", "week");
    private static final Map<String, String> TIME_UNITS =
            Map.of("day", "day", "dd", "day", "hour", "hour", "minute", "minute", "second", "second");
    private static final long MICROS_A_DAY = 86_400_000_000L;
    /** The units of {@code timestampadd} and {@code timestampdiff} that have one length in UTC. */
    private static final Map<String, Long> MICROS_BY_UNIT = Map.of(
            "MICROSECOND",
            1L,
            "MILLISECOND",
            1000L,
            "SECOND",
            1_000_000L,
            "MINUTE",
            60_000_000L,
            "HOUR",
            3_600_000_000L,
            "DAY",
            MICROS_A_DAY,
            "WEEK",
            7 * MICROS_A_DAY);

    private DatetimeRules() {}

    static void register(ExpressionRules rules) {
        rules.add(org.apache.spark.sql.catalyst.expressions.Year.class, "year({0})");
        rules.add(org.apache.spark.sql.catalyst.expressions.Month.class, "month({0})");
        rules.add(org.apache.spark.sql.catalyst.expressions.DayOfWeek.class, "dayofweek({0}) + 1");
        rules.add(Quarter.class, "quarter({0})");
        rules.add(DayOfMonth.class, "day({0})");
        rules.add(DayOfYear.class, "dayofyear({0})");
        rules.add(WeekDay.class, "isodow({0}) - 1");
        rules.add(WeekOfYear.class, "week({0})");
        rules.add(YearOfWeek.class, "isoyear({0})");
        rules.add(LastDay.class, "last_day({0})");
        rules.add(MakeDate.class, "make_date({0}, {1}, {2})");
        rules.add(DateAdd.class, "add({0}, CAST({1} AS INTEGER))");
        rules.add(DateSub.class, "subtract({0}, CAST({1} AS INTEGER))");
        rules.add(DateDiff.class, "{0} - {1}");
        rules.add(AddMonths.class, "{0} + to_months({1})");
        rules.add(DateAddYMInterval.class, "{0} + to_months({1})");
        rules.add(SubtractDates.class, "multiply({0} - {1}, " + MICROS_A_DAY + ")");
        rules.add(UnixDate.class, "{0} - DATE '1970-01-01'");
        rules.add(UnixMicros.class, "epoch_us({0})");
        rules.add(TruncDate.class, call -> truncate(call.constantText(1), call.sql("{0}"), Map.of()));
        rules.add(TruncTimestamp.class, DatetimeRules::truncateTimestamp);
        rules.add(Hour.class, call -> clockPart(call, "hour"));
        rules.add(Minute.class, call -> clockPart(call, "minute"));
        rules.add(Second.class, call -> clockPart(call, "second"));
        rules.add(SubtractTimestamps.class, Call::inUtc, "subtract(epoch_us({0}), epoch_us({1}))");
        rules.add(TimestampAddInterval.class, call -> addInterval(call, "to_microseconds"));
        rules.add(TimestampAddYMInterval.class, call -> addInterval(call, "to_months"));
        rules.add(
                SecondsToTimestamp.class,
                call -> call.type(0) instanceof IntegralType,
                "make_timestamptz(multiply(CAST({0} AS BIGINT), 1000000))");
        rules.add(MillisToTimestamp.class, "make_timestamptz(multiply(CAST({0} AS BIGINT), 1000))");
        rules.add(MonthsBetween.class, DatetimeRules::monthsBetween);
        rules.add(DayName.class, call -> call.guarded(CastRules.PLAIN_YEAR, "strftime({x}, '%a')", call.sql("{0}")));
        rules.add(MonthName.class, call -> call.guarded(CastRules.PLAIN_YEAR, "strftime({x}, '%b')", call.sql("{0}")));
        rules.add(UnixSeconds.class, call -> sinceEpoch(call, 1_000_000));
        rules.add(UnixMillis.class, call -> sinceEpoch(call, 1000));
        rules.add(
                TimestampDiff.class,
                call -> inUnit(call, call.node().unit(), "subtract(epoch_us({1}), epoch_us({0})) // {x}"));
        rules.add(
                TimestampAdd.class,
                call -> inUnit(
                        call,
                        call.node().unit(),
                        fromClock(
                                "make_timestamp(add(epoch_us({1}), multiply(CAST({0} AS BIGINT), {x})))",
                                call.node().dataType())));
    }

    /** The whole units since 1970, rounded down. */
    static @Nullable String sinceEpoch(Call<?> call, int microsInUnit) {
        return call.repeating(() -> call.sql(
                "{x} // {y} - CAST({x} % {y} < 0 AS INTEGER)",
                call.sql("epoch_us({0})"), Integer.toString(microsInUnit)));
    }

    /** Fills a template in which {x} is the microseconds of the unit. */
    private static @Nullable String inUnit(Call<?> call, String unit, String template) {
        Long micros = MICROS_BY_UNIT.get(unit.toUpperCase(Locale.ROOT));
        return micros != null && call.inUtc() ? call.sql(template, micros.toString()) : null;
    }

    /** Spark counts 31 days to a month, unless both days are the same of their months, or both the last. */
    private static @Nullable String monthsBetween(Call<MonthsBetween> call) {
        if (!call.inUtc() || !(call.constant(2) instanceof Boolean rounds)) {
            return null;
        }
        String months = "((year(later) - year(earlier)) * 12 + month(later) - month(earlier))";
        UnaryOperator<String> seconds =
                "(day(%1$s) * 86400 + hour(%1$s) * 3600 + minute(%1$s) * 60 + second(%1$s))"::formatted;
        String exact =
                "(%s + (%s - %s) / 2678400e0)".formatted(months, seconds.apply("later"), seconds.apply("earlier"));
        String whole =
                "day(later) = day(earlier) OR (day(later) = day(last_day(later)) AND day(earlier) = day(last_day(earlier)))";
        return DuckSql.let(
                List.of("later", "earlier"),
                List.of(clock(call.sql("{0}"), call.type(0)), clock(call.sql("{1}"), call.type(1))),
                "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(whole, months, rounds ? "floor(" + exact + " * 1e8 + 0.5e0) / 1e8" : exact));
    }

    /** What a clock in UTC shows, on which DuckDB's functions are fast and need no time zone. */
    static String clock(String sql, DataType type) {
        return type instanceof TimestampType ? "make_timestamp(epoch_us(" + sql + "))" : sql;
    }

    static String fromClock(String sql, DataType type) {
        return type instanceof TimestampType ? "make_timestamptz(epoch_us(" + sql + "))" : sql;
    }

    private static @Nullable String addInterval(Call<?> call, String interval) {
        DataType type = call.type(0);
        return call.inUtc() && Types.isTimestamp(type)
                ? fromClock(call.sql("({x} + " + interval + "({1}))", clock(call.sql("{0}"), type)), type)
                : null;
    }

    private static @Nullable String clockPart(Call<?> call, String part) {
        return call.inUtc() && Types.isTimestamp(call.type(0))
                ? part + "(" + clock(call.sql("{0}"), call.type(0)) + ")"
                : null;
    }

    private static @Nullable String truncateTimestamp(Call<TruncTimestamp> call) {
        String sql = truncate(call.constantText(0), clock(call.sql("{1}"), call.type(1)), TIME_UNITS);
        return sql != null && call.inUtc()
                ? fromClock("CAST(" + sql + " AS TIMESTAMP)", call.node().dataType())
                : null;
    }

    private static @Nullable String truncate(@Nullable String format, String value, Map<String, String> moreUnits) {
        String name = format == null ? "" : format.toLowerCase(Locale.ROOT);
        String unit = DATE_UNITS.getOrDefault(name, moreUnits.get(name));
        return unit == null ? null : "date_trunc('" + unit + "', " + value + ")";
    }
}
