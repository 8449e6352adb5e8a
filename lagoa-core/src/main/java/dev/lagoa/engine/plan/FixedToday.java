package dev.lagoa.engine.plan;

import dev.lagoa.engine.rows.Scala;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataTypes;

/** Replaces {@code current_date()} with the project's date: in the SQL text where the analyzer evaluates it, else in the plan. */
public record FixedToday(LocalDate date) {
    /** Functions whose arguments the analyzer evaluates, so that the plan holds only the result. */
    private static final Set<String> EARLY_CALLS = Set.of("RANGE", "IDENTIFIER");
    /** The analyzer also evaluates what follows these words, in PIVOT and in time travel. */
    private static final Set<String> EARLY_CLAUSES = Set.of("FOR", "OF");

    private static final Set<String> BEFORE_A_NAME = Set.of(".", "AS");

    /** Replaces it only where the analyzer evaluates it. Elsewhere the text also gives an unnamed column its name. */
    public String in(String sql) {
        List<SqlTokens.Token> tokens = SqlTokens.of(sql);
        StringBuilder fixed = new StringBuilder();
        int copied = 0;
        boolean early = false;
        Deque<Boolean> outer = new ArrayDeque<>();
        for (int i = 1; i < tokens.size(); i++) {
            String word = tokens.get(i).word();
            if (word.equals("(")) {
                outer.push(early);
                early |= EARLY_CALLS.contains(tokens.get(i - 1).word());
            } else if (word.equals(")")) {
                early = !outer.isEmpty() && outer.pop();
            } else if (word.equals("SELECT") || EARLY_CLAUSES.contains(word)) {
                early = !word.equals("SELECT");
            } else if (early && startsAt(tokens, i)) {
                fixed.append(sql, copied, tokens.get(i).start()).append("DATE '" + date + "'");
                copied = tokens.get(SqlTokens.isBareCall(tokens, i) ? i + 2 : i).end();
            }
        }
        return fixed.append(sql, copied, sql.length()).toString();
    }

    public LogicalPlan in(LogicalPlan resolved) {
        return resolved.transformAllExpressionsWithSubqueries(Scala.everywhere(node -> node instanceof CurrentDate
                ? new Literal(DateTimeUtils.localDateToDays(date), DataTypes.DateType)
                : node));
    }

    /** Whether the text asks for today's date at this token. */
    static boolean startsAt(List<SqlTokens.Token> tokens, int index) {
        String word = tokens.get(index).word();
        return SqlTokens.isBareCall(tokens, index)
                ? word.equals("CURRENT_DATE") || word.equals("CURDATE")
                : word.equals("CURRENT_DATE")
                        && index > 0
                        && !BEFORE_A_NAME.contains(tokens.get(index - 1).word());
    }
}
