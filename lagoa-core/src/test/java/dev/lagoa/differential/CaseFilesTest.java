package dev.lagoa.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.sql.SqlScript;
import dev.lagoa.testing.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SQL files under {@code differential/cases}, one for each family of rules. DuckDB must run every query. */
class CaseFilesTest {
    private static final String DECLINES = "/* declines */";

    private static final String ROW_BY_ROW = "/* row by row */";

    @TempDir
    static Path folder;

    private static Differential both;

    @BeforeAll
    static void createTables() {
        both = new Differential(folder);
        SqlScript.split(Resources.text("differential/cases/tables.sql"))
                .forEach(piece -> both.session.prepare(piece.sql()).read(Rows::engine));
    }

    @AfterAll
    static void close() {
        both.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "joins",
                "subqueries",
                "sets",
                "grouping",
                "windows",
                "generators",
                "recursion",
                "nested",
                "collations",
                "errors"
            })
    void duckDbGivesSparksAnswers(String family) throws IOException {
        compare(family);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "dates", "decimals"})
    void duckDbGivesSparksAnswersWithItsOwnFunctions(String family) throws IOException {
        for (Verdict verdict : compare(family)) {
            List<String> rowByRow = both.session.prepare(verdict.sql()).route().rowByRow();
            assertThat(rowByRow).as(verdict.sql()).hasSize(StringUtils.countMatches(verdict.sql(), ROW_BY_ROW));
        }
    }

    private static List<Verdict> compare(String family) throws IOException {
        List<Verdict> verdicts = both.compareAll(Resources.text("differential/cases/" + family + ".sql"));
        new Tally("cases-" + family, verdicts).assertNoDisagreement();
        assertThat(verdicts)
                .allSatisfy(verdict -> assertThat(verdict.kind())
                        .as(verdict.toString())
                        .isEqualTo(verdict.sql().contains(DECLINES) ? Verdict.Kind.DECLINED : Verdict.Kind.SAME));
        return verdicts;
    }
}
