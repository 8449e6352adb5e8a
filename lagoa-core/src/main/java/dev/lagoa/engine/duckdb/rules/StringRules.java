package dev.lagoa.engine.duckdb.rules;

import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.ConcatWs;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Md5;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.StringInstr;
import org.apache.spark.sql.catalyst.expressions.StringLPad;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.jspecify.annotations.Nullable;

/** Text, LIKE and regular expressions. */
final class StringRules {
    private static final String IS_ASCII = "strlen({0}) = length({0})";
    /** One character or class, as Java and RE2 both read it. */
    private static final String ATOM =
            "(?:[A-Za-z0-9 _,;:/@#%=<>!~-]|\\\\[dDwW.()+*?|$^/-]|\\[\\^?(?:[A-Za-z0-9](?:-[A-Za-z0-9])?|[ _.,;:/@#%+*()]|\\\\[dw])++-?])";
    /** Patterns that match the same text in both; "." and "$" do not, since they treat line ends differently. */
    private static final Pattern SHARED_PATTERN =
            Pattern.compile("(?:\\^?(?:" + ATOM + "(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?})?)++\\|?)++");

    private static final Pattern ONE_RUN = Pattern.compile("(?:" + ATOM + "\\+?)++");
    private static final int LONGEST_PATTERN = 200;

    private StringRules() {}

    static void register(ExpressionRules rules) {
        rules.add(Length.class, StringRules::allText, "length({0})");
        rules.add(Upper.class, call -> call.guarded(IS_ASCII, "upper({0})"));
        rules.add(Lower.class, call -> call.guarded(IS_ASCII, "lower({0})"));
        rules.add(Concat.class, call -> allText(call) ? String.join(" || ", call.arguments()) : null);
        rules.add(
                ConcatWs.class,
                call -> allText(call) && call.node().children().size() > 1 ? call.variadic("concat_ws") : null);
        rules.add(Substring.class, StringRules::substring);
        rules.add(StringTrim.class, call -> trim(call, "trim"));
        rules.add(StringTrimLeft.class, call -> trim(call, "ltrim"));
        rules.add(StringTrimRight.class, call -> trim(call, "rtrim"));
        rules.add(StringLPad.class, call -> pad(call, "lpad"));
        rules.add(StringRPad.class, call -> pad(call, "rpad"));
        rules.add(StringReplace.class, "replace({0}, {1}, {2})");
        rules.add(StringInstr.class, "instr({0}, {1})");
        rules.add(StartsWith.class, "starts_with({0}, {1})");
        rules.add(EndsWith.class, "ends_with({0}, {1})");
        rules.add(Contains.class, "contains({0}, {1})");
        rules.add(Md5.class, "md5({0})");
        rules.add(Like.class, StringRules::like);
        rules.add(RLike.class, call -> matches(SHARED_PATTERN, call.constantText(1)), "regexp_matches({0}, {1})");
        rules.add(RegExpReplace.class, StringRules::regexpReplace);
        rules.add(StringSplit.class, StringRules::split);
    }

    private static @Nullable String substring(Call<Substring> call) {
        if (!Types.isText(call.type(0))) {
            return null;
        }
        // Spark reads position 0 as 1, and counts a length that starts before the text.
        if (call.constant(1) instanceof Integer start
                && start >= 0
                && call.constant(2) instanceof Integer length
                && length >= 0) {
            return call.sql("substring({0}, " + Math.max(start, 1) + ", {2})");
        }
        return call.guarded("{1} > 0 AND {2} >= 0", "substring({0}, {1}, {2})");
    }

    private static @Nullable String trim(Call<?> call, String name) {
        return call.node().children().size() == 1 ? call.sql(name + "({0}, ' ')") : null;
    }

    private static @Nullable String pad(Call<?> call, String name) {
        String padding = call.constantText(2);
        boolean plain =
                call.constant(1) instanceof Integer length && length >= 0 && padding != null && !padding.isEmpty();
        return plain ? call.sql(name + "({0}, {1}, {2})") : null;
    }

    private static @Nullable String like(Call<Like> call) {
        String pattern = call.constantText(1);
        return pattern != null && pattern.indexOf(call.node().escapeChar()) < 0 && pattern.indexOf(0) < 0
                ? call.sql("{0} LIKE {1}")
                : null;
    }

    private static @Nullable String regexpReplace(Call<RegExpReplace> call) {
        String replacement = call.constantText(2);
        boolean plain = matches(ONE_RUN, call.constantText(1))
                && replacement != null
                && !replacement.contains("$")
                && !replacement.contains("\\")
                && Integer.valueOf(1).equals(call.constant(3));
        return plain ? call.sql("regexp_replace({0}, {1}, {2}, 'g')") : null;
    }

    private static @Nullable String split(Call<StringSplit> call) {
        String separator = call.constantText(1);
        boolean plain = separator != null
                && separator.matches("[\\w ,;:/@#=-]+")
                && call.constant(2) instanceof Integer limit
                && limit <= 0;
        return plain ? call.sql("string_split({0}, {1})") : null;
    }

    private static boolean matches(Pattern subset, @Nullable String pattern) {
        return pattern != null
                && pattern.length() <= LONGEST_PATTERN
                && subset.matcher(pattern).matches();
    }

    private static boolean allText(Call<?> call) {
        return call.node().children().nonEmpty()
                && call.node().children().forall(child -> Types.isText(child.dataType()));
    }
}
