package dev.lagoa.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.engine.plan.Plans;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queries of Spark's own golden files, from its tests jar. Constants are not folded, so that the rules run. */
class GoldenFilesTest {
    private static final String RESULTS = "sql-tests/results";
    private static final String SLICE =
            "(except-all|window_part2|like-any|in-null-semantics|try_arithmetic|order-by-nulls-ordering)\\.sql";
    /** These need functions that Spark's suite registers from Scala or Python. */
    private static final Pattern NEEDS_SUITE = Pattern.compile("(udf|udaf|udtf)/.*");

    private static final Pattern QUERY = Pattern.compile("(?s)-- !query\n(.*?)\n-- !query schema\n");
    private static final Pattern SETTING = Pattern.compile("(?m)^--SET\\s+([\\w.]+)\\s*=\\s*(.*)$");
    private static final Pattern LEAVES_THE_FOLDER =
            Pattern.compile("(?is).*(\\b(LOCATION|DIRECTORY|JAR|ARCHIVE|LOAD DATA)\\b|\\bpath\\b).*");
    private static final String TENK =
            "unique1 int, unique2 int, two int, four int, ten int, twenty int, hundred int, thousand int, "
                    + "twothousand int, fivethous int, tenthous int, odd int, even int, stringu1 string, stringu2 string, string4 string";

    @TempDir
    Path folder;

    @Test
    void duckDbGivesSparksAnswers() throws Exception {
        List<Verdict> verdicts = new ArrayList<>();
        String chosen = System.getProperty("lagoa.golden", Differential.WHOLE ? ".*" : "(.*/)?" + SLICE);
        Path jarFile = Path.of(org.apache.spark.sql.TPCDSSchema.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (FileSystem jar = FileSystems.newFileSystem(jarFile);
                Stream<Path> files = Files.walk(jar.getPath(RESULTS))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".sql.out"))
                    .sorted()
                    .toList()) {
                String name = jar.getPath(RESULTS).relativize(file).toString().replaceFirst("\\.out$", "");
                if (name.matches(chosen) && !NEEDS_SUITE.matcher(name).matches()) {
                    Tally part = new Tally("golden/" + name, run(name, jar));
                    part.report();
                    verdicts.addAll(part.verdicts());
                }
            }
        }
        new Tally("golden", verdicts).assertNoDisagreement().assertRanOnDuckDb(198, 9_030);
    }

    private List<Verdict> run(String name, FileSystem jar) throws IOException {
        List<Verdict> verdicts = new ArrayList<>();
        String queries = new String(Files.readAllBytes(jar.getPath(RESULTS, name + ".out")), UTF_8);
        try (Differential both = new Differential(Files.createTempDirectory(folder, "lakehouse"))) {
            SparkSession spark = both.spark();
            both.suitSmallTables();
            both.stopFoldingConstants();
            configure(spark, name, jar);
            addSuiteTables(spark, queries, jar);
            for (String sql : QUERY.matcher(queries)
                    .results()
                    .map(match -> match.group(1))
                    .toList()) {
                if (!runIfCommand(spark, sql)) {
                    verdicts.add(both.compare("/* " + name + " */ " + sql));
                }
            }
        }
        return verdicts;
    }

    private static boolean runIfCommand(SparkSession spark, String sql) {
        try {
            LogicalPlan parsed = Plans.parse(spark, sql);
            if (!Plans.isCommand(parsed) && !parsed.nodeName().matches(".*(Identifier|Execute).*")) {
                return false;
            }
            if (!LEAVES_THE_FOLDER.matcher(sql).matches() && !parsed.nodeName().matches("(Show|Describe|Explain).*")) {
                spark.sql(sql);
            }
        } catch (Exception | StackOverflowError e) {
            // The files hold many statements that are meant to fail.
        }
        return true;
    }

    private static void configure(SparkSession spark, String name, FileSystem jar) throws IOException {
        spark.conf().set("spark.sql.sources.default", "parquet");
        spark.conf().set("spark.sql.ansi.enabled", !name.startsWith("nonansi/"));

        if (name.startsWith("timestampNTZ/")) {
            spark.conf().set("spark.sql.timestampType", "TIMESTAMP_NTZ");
        }
        Path input = jar.getPath("sql-tests/inputs", name);
        if (Files.exists(input)) {
            SETTING.matcher(new String(Files.readAllBytes(input), UTF_8))
                    .results()
                    .forEach(setting -> runIfCommand(spark, "SET " + setting.group(1) + "=" + setting.group(2)));
        }
    }

    /** The tables that Spark's suite makes before any file runs. */
    private void addSuiteTables(SparkSession spark, String queries, FileSystem jar) throws IOException {
        spark.sql(
                "CREATE TEMP VIEW testdata AS SELECT CAST(id AS int) AS key, CAST(id AS string) AS value FROM range(1, 101)");
        Map<String, List<String>> tables = Map.of(
                "aggtest", List.of("agg.data", "a int, b float"),
                "onek", List.of("onek.data", TENK),
                "tenk1", List.of("tenk.data", TENK));
        for (Map.Entry<String, List<String>> table : tables.entrySet()) {
            Path parquet = folder.resolve(table.getKey());
            if (queries.contains(table.getKey())) {
                if (!Files.exists(parquet)) {
                    Path text = Files.copy(
                            jar.getPath("test-data/postgresql", table.getValue().get(0)),
                            folder.resolve(table.getKey() + ".tsv"));
                    spark.read()
                            .schema(table.getValue().get(1))
                            .option("sep", "\t")
                            .csv(text.toString())
                            .write()
                            .parquet(parquet.toString());
                }
                spark.read().parquet(parquet.toString()).createOrReplaceTempView(table.getKey());
            }
        }
    }
}
