package dev.lagoa.engine.statement;

import java.util.List;
import java.util.Optional;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * A resolved MERGE, UPDATE or DELETE. The last two are merges with no source, so that no stored row is matched.
 *
 * @param columns the table's, as the clauses refer to them
 * @param matched the clauses for a stored row that a source row matches
 * @param unmatched those for any other stored row
 * @param inserts those for a source row that matches none
 */
public record Edit(
        Kind kind,
        String table,
        List<Attribute> columns,
        Optional<Source> source,
        List<Clause> matched,
        List<Clause> unmatched,
        List<Clause> inserts) {
    /** The statement, named as a table's history names it. */
    public enum Kind {
        MERGE,
        UPDATE,
        DELETE
    }

    /**
     * What a MERGE reads.
     *
     * @param columns the query's, as the clauses refer to them
     */
    public record Source(LogicalPlan query, List<Attribute> columns, Expression on) {}

    /**
     * What becomes of a row that meets the condition, and that of no earlier clause.
     *
     * @param values one for each column of the table; none if the row is deleted
     */
    public record Clause(Optional<Expression> when, List<Expression> values) {
        Expression condition() {
            return when.orElse(Literal.TrueLiteral());
        }

        public boolean deletes() {
            return values.isEmpty();
        }
    }

    static Edit withNoSource(Kind kind, String table, List<Attribute> columns, Clause clause) {
        return new Edit(kind, table, columns, Optional.empty(), List.of(), List.of(clause), List.of());
    }

    /** The clauses for stored rows, in the order by which {@link EditQueries} numbers them. */
    public List<Clause> changes() {
        return ListUtils.union(matched, unmatched);
    }

    /** Whether several source rows may match a stored one. Delta allows that only if every match deletes it. */
    public boolean allowsManyMatches() {
        return matched.size() == 1
                && matched.get(0).deletes()
                && matched.get(0).when().isEmpty();
    }

    /** The ON or WHERE condition, as text. */
    public String predicate() {
        return source.map(Source::on)
                .orElseGet(() -> unmatched.get(0).condition())
                .sql();
    }
}
