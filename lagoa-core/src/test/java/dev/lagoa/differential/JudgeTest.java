package dev.lagoa.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.plan.Plans;
import java.nio.file.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Answers planted in DuckDB's place: the harness must refuse each wrong one, and excuse each that a tie explains. */
class JudgeTest {
    @TempDir
    static Path folder;

    private static Differential both;

    @BeforeAll
    static void createTable() {
        both = new Differential(folder);
        both.suitSmallTables();
        both.spark().sql("CREATE TEMP VIEW t AS SELECT * FROM VALUES (1, 10), (2, 20), (2, 30), (3, 40) AS t(k, v)");
    }

    @AfterAll
    static void close() {
        both.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT k, v FROM t ORDER BY k LIMIT 2                       | (1, 10), (2, 30)                   | TIE
            SELECT k, v FROM t ORDER BY k LIMIT 2                       | (1, 10), (2, 21)                   | DIFFERENT
            SELECT k, v FROM t ORDER BY k LIMIT 2                       | (1, 10), (3, 40)                   | DIFFERENT
            SELECT k, v FROM t ORDER BY k LIMIT 2                       | (2, 20), (1, 10)                   | DIFFERENT
            SELECT k, v FROM t ORDER BY k LIMIT 2                       | (1, 10)                            | DIFFERENT
            SELECT k, v FROM t ORDER BY k LIMIT 3                       | (1, 10), (2, 20), (2, 20)          | DIFFERENT
            SELECT v FROM t ORDER BY k LIMIT 1 OFFSET 2                 | (20)                               | TIE
            SELECT v FROM t ORDER BY k LIMIT 1 OFFSET 2                 | (40)                               | DIFFERENT
            SELECT v FROM t ORDER BY k                                  | (10), (30), (20), (40)             | SAME
            SELECT v FROM t ORDER BY k                                  | (20), (10), (30), (40)             | DIFFERENT
            SELECT v FROM t LIMIT 1                                     | (40)                               | TIE
            SELECT v FROM t LIMIT 1                                     | (41)                               | DIFFERENT
            SELECT max(v) FROM (SELECT v FROM t ORDER BY k LIMIT 2)     | (30)                               | TIE
            SELECT max(v) FROM (SELECT v FROM t ORDER BY k LIMIT 2)     | (40)                               | DIFFERENT
            SELECT v, row_number() OVER (ORDER BY k) FROM t             | (10, 1), (30, 2), (20, 3), (40, 4) | TIE
            SELECT v, row_number() OVER (ORDER BY k) FROM t             | (10, 1), (30, 2), (20, 2), (40, 4) | DIFFERENT
            SELECT v, lag(k, 1, 0) OVER (ORDER BY v) FROM t             | (10, 0), (30, 1), (20, 2), (40, 2) | DIFFERENT
            SELECT sum(v) OVER (ORDER BY k ROWS 1 PRECEDING) FROM t     | (10L), (40L), (50L), (60L)         | TIE
            SELECT sum(v) OVER (ORDER BY k ROWS 1 PRECEDING) FROM t     | (10L), (40L), (50L), (61L)         | DIFFERENT
            SELECT first(v), max(k) FROM t                              | (30, 3)                            | TIE
            SELECT first(v), max(k) FROM t                              | (30, 2)                            | DIFFERENT
            SELECT sort_array(collect_set(k)) FROM t                    | (array(2, 1, 3))                   | DIFFERENT
            """)
    void onlyATieExcusesADifference(String query, String planted, Verdict.Kind expected) {
        LogicalPlan plan = resolve(query);
        Answer.Table rows = (Answer.Table) both.onSpark(resolve("VALUES " + planted));
        Verdict verdict = new Judge(plan, both::onSpark).verdict(query, new Answer.Table(plan.schema(), rows.rows()));
        assertThat(verdict.kind()).as(verdict.toString()).isEqualTo(expected);
    }

    @Test
    void errorsAgreeByConditionAndCrashesOnlyIfTheyAreTheSame() {
        Judge judge = new Judge(resolve("SELECT 1 / (k - 1) FROM t LIMIT 1"), both::onSpark);
        assertThat(judge.verdict("", new Answer.Failure("DIVIDE_BY_ZERO", "")).kind())
                .isEqualTo(Verdict.Kind.SAME);
        assertThat(judge.verdict("", new Answer.Failure("CAST_OVERFLOW", "")).kind())
                .isEqualTo(Verdict.Kind.DIFFERENT);
        Answer ours = Answer.Failure.of(new NullPointerException("a rule"));
        Answer theirs = Answer.Failure.of(new IllegalStateException("a task"));
        assertThat(judge.verdict("", ours, () -> theirs).kind()).isEqualTo(Verdict.Kind.DIFFERENT);
    }

    private static LogicalPlan resolve(String sql) {
        return both.session.resolve(Plans.parse(both.spark(), sql));
    }
}
