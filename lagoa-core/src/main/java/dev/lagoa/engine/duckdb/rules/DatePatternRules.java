package dev.lagoa.engine.duckdb.rules;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.duckdb.DuckSql;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** Formatting and parsing with patterns made of fixed-width numbers, such as {@code dd/MM/yyyy HH:mm}. */
final class DatePatternRules {
    private record Field(String directive, String shape) {}

    private static final Map<String, Field> FIELDS = Map.of(
            "yyyy", new Field("%Y", "[12][0-9]{3}"),
            "MM", new Field("%m", "[0-9]{2}"),
            "dd", new Field("%d", "[0-9]{2}"),
            "HH", new Field("%H", "([01][0-9]|2[0-3])"),
            "mm", new Field("%M", "[0-5][0-9]"),
            "ss", new Field("%S", "[0-5][0-9]"));
    private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*|[ /:._-]");

    private DatePatternRules() {}

    static void register(ExpressionRules rules) {
        rules.add(DateFormatClass.class, DatePatternRules::format);
        rules.add(GetTimestamp.class, DatePatternRules::parse);
    }

    private static @Nullable String format(Call<DateFormatClass> call) {
        List<String> tokens = tokens(call);
        if (tokens.isEmpty() || !Types.isTimestamp(call.type(0))) {
            return null;
        }
        String clock = DatetimeRules.clock(call.sql("{0}"), call.type(0));
        return call.guarded(CastRules.PLAIN_YEAR, "strftime({x}, {y})", clock, directives(tokens));
    }

    private static @Nullable String parse(Call<GetTimestamp> call) {
        List<String> tokens = tokens(call);
        List<String> fields = tokens.stream().filter(FIELDS::containsKey).toList();
        List<String> leading = List.of("yyyy", "MM", "dd", "HH", "mm", "ss").subList(0, Math.min(fields.size(), 6));
        if (!Types.isText(call.type(0)) || fields.size() < 3 || fields.size() > 6 || !fields.containsAll(leading)) {
            return null;
        }
        String shape = tokens.stream()
                .map(token -> FIELDS.containsKey(token) ? FIELDS.get(token).shape() : "[" + token + "]")
                .collect(joining());
        String template =
                DatetimeRules.fromClock("try_strptime({0}, {y})", call.node().dataType());
        return CastRules.parsed(call, shape, template, directives(tokens));
    }

    /** The pattern's fields and separators; none if it has anything else. */
    private static List<String> tokens(Call<?> call) {
        String pattern = call.constantText(1);
        if (pattern == null
                || !call.inUtc()
                || SQLConf.get().legacyTimeParserPolicy().toString().equals("LEGACY")) {
            return List.of();
        }
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        boolean known =
                tokens.stream().allMatch(token -> FIELDS.containsKey(token) || !Character.isLetter(token.charAt(0)));
        return known && String.join("", tokens).equals(pattern) ? tokens : List.of();
    }

    private static String directives(List<String> tokens) {
        return DuckSql.text(tokens.stream()
                .map(token -> FIELDS.containsKey(token) ? FIELDS.get(token).directive() : token)
                .collect(joining()));
    }
}
