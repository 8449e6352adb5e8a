package dev.lagoa.engine.plan;

import dev.lagoa.engine.rows.Scala;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTime;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestampLike;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DatetimeType;

/** How often a query's answer can change while the tables that it names do not. */
public enum Volatility {
    NEVER,
    DAILY,
    ALWAYS;

    /** Text that Spark casts to a date that moves: a word such as 'today', or a time with no date. */
    private static final String DAY_TEXT = "\\s*((today|now|yesterday|tomorrow)\\b|T?\\d\\d?:\\d)";

    /** What a plan does not show: {@code DATE 'today'}, which the parser makes a constant, and {@code IDENTIFIER()}. */
    private static final Pattern HIDDEN_FROM_PLANS =
            Pattern.compile("(?i)(date|timestamp\\w*|cast\\s*\\()\\s*\\(?\\s*['\"]" + DAY_TEXT
                    + "|['\"](today|now|yesterday|tomorrow)['\"]\\s*::|\\bidentifier\\s*\\(");

    private static final Pattern DAY = Pattern.compile("(?i)" + DAY_TEXT);

    private static final Set<String> CLOCK_WORDS = Set.of("CURRENT_TIMESTAMP", "CURRENT_TIME");
    private static final Set<String> CLOCK_FUNCTIONS = Set.of("NOW", "LOCALTIMESTAMP", "UNIX_TIMESTAMP");

    /** Of a query's text, its parsed plan, and its resolved plan before today's date is put in. */
    public static Volatility of(String sql, LogicalPlan parsed, LogicalPlan resolved) {
        boolean readsFiles = Plans.references(parsed).stream()
                .anyMatch(reference -> reference.table().isEmpty());
        if (readsFiles || HIDDEN_FROM_PLANS.matcher(sql).find()) {
            return ALWAYS;
        }
        Set<Volatility> found = EnumSet.of(ofWords(SqlTokens.of(sql)));
        LogicalPlan unused = resolved.transformAllExpressionsWithSubqueries(Scala.everywhere(node -> {
            found.add(of(node));
            return node;
        }));
        return found.stream().reduce(NEVER, Volatility::or);
    }

    /** The more changeable of the two. */
    public Volatility or(Volatility other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** The plan no longer shows what Spark computed as it resolved it, such as the bounds of a {@code range()}. */
    private static Volatility ofWords(List<SqlTokens.Token> tokens) {
        Volatility found = NEVER;
        for (int i = 0; i < tokens.size(); i++) {
            String word = tokens.get(i).word();
            if (CLOCK_WORDS.contains(word) || (CLOCK_FUNCTIONS.contains(word) && SqlTokens.isBareCall(tokens, i))) {
                return ALWAYS;
            }
            found = FixedToday.startsAt(tokens, i) ? DAILY : found;
        }
        return found;
    }

    static Volatility of(Expression node) {
        if (node instanceof CurrentDate) {
            return DAILY;
        }
        boolean clock =
                node instanceof CurrentTimestampLike || node instanceof LocalTimestamp || node instanceof CurrentTime;
        return clock || !node.deterministic() || castsTheDay(node) ? ALWAYS : NEVER;
    }

    /** As in {@code due < 'today'} and {@code to_date('today')}. */
    private static boolean castsTheDay(Expression node) {
        if (node instanceof RuntimeReplaceable shorthand) {
            return castsTheDay(shorthand.replacement())
                    || shorthand.replacement().children().exists(Volatility::castsTheDay);
        }
        return node instanceof Cast cast
                && cast.dataType() instanceof DatetimeType
                && cast.foldable()
                && cast.exists(part -> part instanceof Literal text
                        && DAY.matcher(String.valueOf(text.value())).lookingAt());
    }
}
