package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.DuckValues;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpExtract;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractAll;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.jspecify.annotations.Nullable;

/** The functions whose second argument is a constant regular expression that {@link RegexParser} reads. */
final class RegexRules {
    /** In a replacement: a group's number, an escaped character or a plain one. */
    private static final Pattern REPLACEMENT_PART =
            Pattern.compile("\\$(\\d)(?!\\d)|\\\\(.)|([^$\\\\])", Pattern.DOTALL);

    private RegexRules() {}

    static void register(ExpressionRules rules) {
        add(rules, RLike.class, (call, regex) -> sql(call, regex, "regexp_matches({0}, {x})", ""));
        add(rules, RegExpReplace.class, RegexRules::replace);
        add(rules, RegExpExtract.class, RegexRules::extract);
        add(rules, RegExpExtractAll.class, RegexRules::extractAll);
        add(rules, StringSplit.class, RegexRules::split);
    }

    private static <E extends Expression> void add(
            ExpressionRules rules, Class<E> type, BiFunction<Call<E>, Regex, @Nullable String> rule) {
        rules.add(
                type,
                call -> RegexParser.parse(call.constantText(1))
                        .map(regex -> rule.apply(call, regex))
                        .orElse(null));
    }

    private static @Nullable String replace(Call<RegExpReplace> call, Regex regex) {
        String replacement = call.constantText(2);
        if (replacement == null
                || regex.has(Regex.Trait.MATCHES_EMPTY)
                || !Integer.valueOf(1).equals(call.constant(3))) {
            return null;
        }
        String rewrite = rewrite(replacement, regex);
        if (rewrite == null) {
            return null;
        }
        if (regex.literal().isPresent() && !rewrite.contains("\\")) {
            return call.sql(
                    "replace({0}, {x}, {y})", DuckSql.text(regex.literal().get()), DuckSql.text(rewrite));
        }
        if (regex.has(Regex.Trait.ONE_CHARACTER) && rewrite.isEmpty()) {
            // RE2 pays for each match, so it removes a whole run at once.
            return call.sql("regexp_replace({0}, {x}, '', 'g')", DuckSql.text(regex.re2() + "+"));
        }
        return sql(call, regex, "regexp_replace({0}, {x}, {y}, 'g')", DuckSql.text(rewrite));
    }

    /** Java's replacement as RE2 writes it; null if it is wrong, or names a group on which they may differ. */
    private static @Nullable String rewrite(String replacement, Regex regex) {
        StringBuilder rewrite = new StringBuilder();
        Matcher part = REPLACEMENT_PART.matcher(replacement);
        for (int at = 0; at < replacement.length(); at = part.end()) {
            if (!part.region(at, replacement.length()).lookingAt()) {
                return null;
            }
            if (part.group(1) == null) {
                rewrite.append(part.group(part.group(2) == null ? 3 : 2).replace("\\", "\\\\"));
            } else if (regex.captures(Integer.parseInt(part.group(1)))) {
                rewrite.append('\\').append(part.group(1));
            } else {
                return null;
            }
        }
        return rewrite.toString();
    }

    private static @Nullable String extract(Call<RegExpExtract> call, Regex regex) {
        return call.constant(2) instanceof Integer group && regex.captures(group)
                ? sql(call, regex, "regexp_extract({0}, {x}, {y})", group.toString())
                : null;
    }

    private static @Nullable String extractAll(Call<RegExpExtractAll> call, Regex regex) {
        if (!(call.constant(2) instanceof Integer group)
                || !regex.captures(group)
                || regex.has(Regex.Trait.MATCHES_EMPTY)) {
            return null;
        }
        String all = "regexp_extract_all({0}, {x}, {y})";
        // A group that took no part in a match is empty in Spark, and null in DuckDB.
        String template = group == 0 ? all : DuckValues.each(all, item -> "coalesce(" + item + ", '')");
        return sql(call, regex, template, group.toString());
    }

    private static @Nullable String split(Call<StringSplit> call, Regex regex) {
        if (!(call.constant(2) instanceof Integer limit)
                || regex.has(Regex.Trait.MATCHES_EMPTY)
                || regex.has(Regex.Trait.LOOKS_BACK)) {
            return null;
        }
        if (regex.literal().isEmpty()) {
            return limit > 0 ? null : sql(call, regex, "string_split_regex({0}, {x})", "");
        }
        String separator = DuckSql.text(regex.literal().get());
        String pieces = call.sql("string_split({0}, {x})", separator);
        if (limit <= 0) {
            return pieces;
        }
        String limited =
                "CASE WHEN len(pieces) > %1$s THEN list_append(pieces[:%2$s], array_to_string(pieces[%1$s:], %3$s)) ELSE pieces END";
        return DuckSql.let("pieces", pieces, limited.formatted(limit, limit - 1, separator));
    }

    /** Fills a template in which {x} is the pattern and {y} the other piece of SQL. */
    private static @Nullable String sql(Call<?> call, Regex regex, String template, String other) {
        String pattern = DuckSql.text(regex.re2());
        Optional<String> guard = regex.guard(call.sql("{0}"));
        return guard.isEmpty()
                ? call.sql(template, pattern, other)
                : call.guarded("{z}", template, pattern, other, guard.get());
    }
}
