package dev.lagoa.differential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random subqueries over nulls and empty tables, a quarter of them without ANSI mode. */
class GeneratedSubqueriesTest {
    private static final int COUNT = Integer.getInteger("lagoa.subqueries", Differential.WHOLE ? 3_000 : 60);
    private static final long SEED = Long.getLong("lagoa.seed", 2026);

    private static final Map<String, String> TABLES = Map.of(
            "holes", "VALUES (1, 1), (2, 1), (2, 1), (NULL, 2), (3, NULL), (NULL, NULL), (0, 5)",
            "few", "VALUES (1, 1), (NULL, 1), (2, 3)",
            "whole", "VALUES (1, 2), (1, 1), (4, 3), (3, 3)",
            "blank", "VALUES (CAST(NULL AS int), CAST(NULL AS int))",
            "nothing", "VALUES (1, 1) LIMIT 0");
    /** Spark's optimizer knows what a list of values holds, but not what a file does. */
    private static final List<String> CHOICES = List.of(
            "holes",
            "holes",
            "holes_file",
            "few",
            "few_file",
            "whole",
            "whole_file",
            "blank",
            "nothing",
            "nothing_file");

    @Test
    void duckDbGivesSparksAnswers(@TempDir Path folder) throws IOException {
        try (Differential both = new Differential(folder)) {
            SparkSession spark = both.spark();
            both.suitSmallTables();
            TABLES.forEach((name, values) -> {
                String file = folder.resolve(name).toString();
                spark.sql(values).toDF("x", "y").createOrReplaceTempView(name);
                spark.table(name).write().parquet(file);
                spark.read().parquet(file).createOrReplaceTempView(name + "_file");
            });
            SubqueryGenerator generator = new SubqueryGenerator(SEED, CHOICES);
            List<Verdict> verdicts = new ArrayList<>();
            while (verdicts.size() < COUNT) {
                boolean ansi = verdicts.size() % 4 != 3;
                spark.conf().set("spark.sql.ansi.enabled", ansi);
                Verdict verdict = both.compare(generator.next() + " /* ansi " + ansi + " */");
                if (verdict.kind() != Verdict.Kind.INVALID) {
                    verdicts.add(verdict);
                }
            }
            new Tally("subqueries", verdicts).assertNoDisagreement().assertRanOnDuckDb(42, 1_991);
        }
    }
}
