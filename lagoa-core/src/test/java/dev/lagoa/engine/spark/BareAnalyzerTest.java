package dev.lagoa.engine.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.plan.PlannedTables;
import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.plan.Volatility;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.scan.DeltaScans;
import dev.lagoa.sql.SqlScript;
import dev.lagoa.sql.SqlSession;
import dev.lagoa.testing.FunctionExamples;
import dev.lagoa.testing.Resources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BareAnalyzerTest {
    private static final Pattern ID =
            Pattern.compile("(?<=#|CTERelation(Def|Ref) |UnionLoop |UnionLoopRef |lambda x_|lambda y_)\\d+");
    private static final List<String> SESSION_RULES = List.of(
            "SELECT parse_json('{\"a\": 1}'):a",
            "SELECT c = 'a' FROM (SELECT CAST('a' AS CHAR(3)) AS c)",
            "SELECT TIMESTAMP '2024-01-01 00:00:00', CAST('x' AS INT), 1 / 0");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsPlansAreThoseOfASession(boolean ansi, @TempDir Path folder) {
        EngineSettings settings = new EngineSettings(EngineChoice.AUTO, Optional.empty(), Map.of(), ansi);
        try (Engines engines = new Engines(settings)) {
            Lakehouse lakehouse = Lakehouse.open(folder.toString(), engines);
            SqlSession session = new SqlSession(lakehouse);
            cases("tables")
                    .map(sql -> sql.replace("TEMP VIEW", "TABLE"))
                    .forEach(sql -> session.prepare(sql).read(Rows::engine));
            DeltaScans scans = new DeltaScans(lakehouse);
            SparkSession spark = PlannedTables.session(engines.spark(), scans::plainTable);
            BareAnalyzer analyzer = new BareAnalyzer(settings);
            int compared = 0;

            for (String sql : queries()) {
                Optional<String> bare = analyzer.parse(sql)
                        .flatMap(parsed -> analyzer.resolve(parsed, scans::plainTable)
                                .filter(plan -> Volatility.of(sql, parsed, plan) != Volatility.ALWAYS)
                                .map(BareAnalyzerTest::described));
                if (bare.isPresent()) {
                    assertThat(bare)
                            .as(sql)
                            .hasValue(spark.withActive(() -> described(Plans.resolve(spark, Plans.parse(spark, sql)))));
                    compared++;
                }
            }

            assertThat(compared).isGreaterThan(queries().size() * 9 / 10);
        }
    }

    private static List<String> queries() {
        Stream<String> overTables = Stream.of("joins", "subqueries", "sets", "grouping", "windows", "generators")
                .flatMap(BareAnalyzerTest::cases);
        Stream<String> examples = FunctionExamples.all().values().stream()
                .flatMap(each -> each.stream().limit(1));
        return Stream.of(overTables, examples, SESSION_RULES.stream())
                .flatMap(sql -> sql)
                .toList();
    }

    private static Stream<String> cases(String family) {
        return SqlScript.split(Resources.text("differential/cases/" + family + ".sql")).stream()
                .map(SqlScript.Part::sql);
    }

    /** All of a plan but its catalog's name, with ids counted from its start. */
    private static String described(LogicalPlan plan) {
        Map<String, Integer> ids = new HashMap<>();
        String tree = plan.treeString(true, false, Integer.MAX_VALUE, false, false)
                .replace("planned.", "spark_catalog.default.");
        return plan.schema().json()
                + ID.matcher(tree)
                        .replaceAll(id -> ids.computeIfAbsent(id.group(), unused -> ids.size())
                                .toString());
    }
}
