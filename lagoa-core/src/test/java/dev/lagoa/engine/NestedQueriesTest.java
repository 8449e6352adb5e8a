package dev.lagoa.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.testing.TestEngines;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef$;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/** Spark 4.1 mixes up nested WITH queries whose ids are small, as they are in a process that has just started. */
class NestedQueriesTest {
    private static final StructType ONE = StructType.fromDDL("a bigint");
    private static final AtomicLong IDS = CTERelationDef$.MODULE$.curId();

    private final Engines engines = TestEngines.spark();

    @Test
    void lagoasOwnQueriesReadTheirOwnInputsWhateverTheIds() {
        engines.spark();
        long before = IDS.get();
        try {
            for (long first = 0; first < 6; first++) {
                IDS.set(first);
                Rows both = union(union(copyOf(1), copyOf(2)), union(copyOf(3), copyOf(4)));
                assertThat(engines.collect(both))
                        .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(3L), List.of(4L));
            }
        } finally {
            IDS.set(before);
        }
    }

    @Test
    void aUsersNestedQueriesAreRightInANewSession() {
        long before = IDS.getAndSet(0);
        try (Engines fresh = new Engines(EngineSettings.of(EngineChoice.SPARK))) {
            fresh.spark().sql("WITH one AS (SELECT 1L AS a) SELECT * FROM one").createOrReplaceTempView("first_step");
            fresh.spark().sql("WITH two AS (SELECT 2L AS a) SELECT * FROM two").createOrReplaceTempView("second_step");
            String query =
                    "WITH x AS (SELECT * FROM second_step), y AS (SELECT * FROM first_step) SELECT x.a, y.a FROM x, y";

            assertThat(fresh.spark().sql(query).collectAsList()).containsExactly(RowFactory.create(2L, 1L));
        } finally {
            IDS.accumulateAndGet(before, Math::max);
        }
    }

    private Rows copyOf(long value) {
        return engines.select("SELECT * FROM t", Map.of("t", new Rows.InMemory(ONE, List.of(List.of(value)))), ONE);
    }

    private Rows union(Rows first, Rows second) {
        return engines.select("SELECT * FROM a UNION ALL SELECT * FROM b", Map.of("a", first, "b", second), ONE);
    }
}
