package dev.lagoa.engine.plan;

import dev.lagoa.engine.rows.Scala;
import dev.lagoa.error.LagoaException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Cube;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.execution.command.ExplainCommand;

/** Refuses a statement that would take minutes to plan. Planning cannot be cancelled, so it must not start. */
public final class SqlLimits {
    public static final String CONDITION = "STATEMENT_TOO_COMPLEX";

    private enum Limit {
        TOKENS(500_000, "STATEMENT_TOO_COMPLEX.TOKENS"),
        NESTING(200, "STATEMENT_TOO_COMPLEX.NESTING"),
        CHAIN(500, "STATEMENT_TOO_COMPLEX.CHAIN"),
        TERMS(20_000, "STATEMENT_TOO_COMPLEX.TERMS"),
        IN_LIST(50_000, "STATEMENT_TOO_COMPLEX.IN_LIST"),
        COMBINED(1_000, "STATEMENT_TOO_COMPLEX.COMBINED"),
        JOINED(150, "STATEMENT_TOO_COMPLEX.JOINED"),
        READS(5_000, "STATEMENT_TOO_COMPLEX.READS"),
        CUBE(12, "STATEMENT_TOO_COMPLEX.CUBE");

        private final int most;
        private final String code;

        Limit(int most, String code) {
            this.most = most;
            this.code = code;
        }

        void check(long count) {
            if (count > most) {
                throw LagoaException.of(code, most);
            }
        }
    }

    /** What a query asks of the planner. */
    private record Size(long reads, long joined) {
        static final Size NONE = new Size(0, 0);

        Size plus(Size other) {
            Size sum = new Size(reads + other.reads, joined + other.joined);
            Limit.READS.check(sum.reads);
            Limit.JOINED.check(sum.joined);
            return sum;
        }
    }

    private int combined;
    private int terms;

    private SqlLimits() {}

    /** Parses a statement that is within the limits. */
    public static LogicalPlan parse(String sql, Supplier<LogicalPlan> parser) {
        checkText(sql);
        return planning(() -> {
            LogicalPlan parsed = parser.get();
            new SqlLimits().size(parsed, Map.of(), 0);
            return parsed;
        });
    }

    /** Gives the same refusal for what Spark itself finds too deep. */
    public static <T> T planning(Supplier<T> step) {
        try {
            return step.get();
        } catch (StackOverflowError e) {
            throw LagoaException.of(e, "STATEMENT_TOO_COMPLEX.DEPTH");
        } catch (RuntimeException e) {
            // Spark gives its limit on passes no condition or type of its own.
            if (e.getClass() == RuntimeException.class
                    && Arrays.stream(e.getStackTrace())
                            .limit(1)
                            .anyMatch(frame -> frame.getClassName().equals(RuleExecutor.class.getName()))) {
                throw LagoaException.of(e, "STATEMENT_TOO_COMPLEX.STEPS");
            }
            throw e;
        }
    }

    /** Comes before parsing, whose time grows as the square of the nesting. */
    private static void checkText(String sql) {
        if (sql.length() <= Limit.TOKENS.most && mostOpenings(sql) <= Limit.NESTING.most) {
            return;
        }
        List<SqlTokens.Token> tokens = SqlTokens.of(sql);
        Limit.TOKENS.check(tokens.size());
        int brackets = 0;
        int cases = 0;
        for (SqlTokens.Token token : tokens) {
            switch (token.word()) {
                case "(", "[" -> brackets++;
                case ")", "]" -> brackets--;
                case "CASE" -> cases++;
                case "END" -> cases = Math.max(0, cases - 1);
                default -> {}
            }
            Limit.NESTING.check(brackets + cases);
        }
    }

    /** No fewer than the brackets and CASEs, and far quicker to count. */
    private static int mostOpenings(String sql) {
        int count = 0;
        for (int i = 0; i < sql.length(); i++) {
            count += sql.charAt(i) == '(' || sql.charAt(i) == '[' || sql.regionMatches(true, i, "case", 0, 4) ? 1 : 0;
        }
        return count;
    }

    private Size size(LogicalPlan node, Map<String, Long> named, int depth) {
        Limit.CHAIN.check(depth);
        if (node instanceof ExplainCommand explain) {
            return size(explain.logicalPlan(), named, depth);
        }
        if (node instanceof UnresolvedWith with) {
            Map<String, Long> visible = new HashMap<>(named);
            Scala.list(with.cteRelations())
                    .forEach(query -> visible.put(
                            query._1().toLowerCase(Locale.ROOT),
                            size(query._2(), visible, depth + 1).reads()));
            return size(with.child(), visible, depth + 1);
        }
        if (node instanceof Union || node instanceof SetOperation) {
            Limit.COMBINED.check(++combined);
            // The parts are planned one by one, so each may have its own joins.
            return Scala.stream(node.children())
                    .map(part -> new Size(size(part, named, 0).reads(), 0))
                    .reduce(Size.NONE, Size::plus);
        }
        long reads = node instanceof UnresolvedRelation table
                ? named.getOrDefault(table.tableName().toLowerCase(Locale.ROOT), 1L)
                : node.children().isEmpty() ? 1 : 0;
        Size size = new Size(reads, node instanceof Join || node instanceof LateralJoin ? 1 : 0);
        for (Expression expression : Scala.list(node.expressions())) {
            // Each value of a VALUES list is planned alone.
            SqlLimits counts = node instanceof UnresolvedInlineTable ? new SqlLimits() : this;
            size = size.plus(counts.size(expression, named, 0));
        }
        for (LogicalPlan child : Scala.list(node.children())) {
            size = size.plus(size(child, named, depth + 1));
        }
        return size;
    }

    private Size size(Expression node, Map<String, Long> named, int depth) {
        Limit.CHAIN.check(depth);
        Limit.TERMS.check(node instanceof Literal ? terms : ++terms);
        if (node instanceof In in) {
            Limit.IN_LIST.check(in.list().size());
        } else if (node instanceof Cube cube) {
            Limit.CUBE.check(cube.groupingSetIndexes().size());
        }
        Size size = node instanceof SubqueryExpression subquery
                ? size(subquery.plan(), named, depth + 1).plus(new Size(0, 1))
                : Size.NONE;
        for (Expression child : Scala.list(node.children())) {
            size = size.plus(size(child, named, depth + 1));
        }
        return size;
    }
}
