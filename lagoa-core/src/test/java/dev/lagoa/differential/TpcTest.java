package dev.lagoa.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.testing.Resources;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The TPC-H and TPC-DS queries as Spark's own tests word them, on generated data. */
class TpcTest {
    /** These four queries have two statements each. */
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    /** Joins, rollups, windows and subqueries, over the few tables that are quick to generate. */
    private static final Set<Integer> SLICE = Set.of(42, 47, 67, 70);

    private static final List<Table> SLICE_TABLES = List.of(Table.STORE_SALES, Table.DATE_DIM, Table.ITEM, Table.STORE);

    @TempDir
    Path folder;

    @Test
    void tpch() throws IOException {
        try (Differential both = new Differential(folder)) {
            TpcData.writeTpch(both.lakehouse, both.engines, Differential.WHOLE ? 0.1 : 0.01);
            Stream<String> queries = IntStream.rangeClosed(1, 22)
                    .filter(number -> Differential.WHOLE || number % 4 == 1)
                    .mapToObj(number -> "tpch/q" + number);
            Tally tally = compare("tpch", both, queries);
            assertThat(tally.of(Verdict.Kind.SAME)).isEqualTo(tally.verdicts());
        }
    }

    @Test
    void tpcds() throws IOException {
        try (Differential both = new Differential(folder)) {
            if (Differential.WHOLE) {
                TpcData.writeTpcds(both.lakehouse, both.engines, 0.2, Table.getBaseTables());
            } else {
                TpcData.writeTpcds(both.lakehouse, both.engines, 0.01, SLICE_TABLES);
            }
            Stream<String> queries = IntStream.rangeClosed(1, 99)
                    .boxed()
                    .filter(number -> Differential.WHOLE || SLICE.contains(number))
                    .flatMap(number -> (IN_TWO_PARTS.contains(number) ? Stream.of("a", "b") : Stream.of(""))
                            .map(part -> "tpcds/q" + number + part));
            Tally tally = compare("tpcds", both, queries);
            tally.assertRanOnDuckDb(SLICE.size(), 103);
            assertThat(tally.verdicts())
                    .filteredOn(verdict -> verdict.detail().equals(Verdict.EMPTY))
                    .hasSizeLessThanOrEqualTo(Differential.WHOLE ? 13 : 0);
        }
    }

    private static Tally compare(String set, Differential both, Stream<String> queries) throws IOException {
        return new Tally(
                        set,
                        queries.map(name -> both.compare("/* " + name + " */ " + Resources.text(name + ".sql")))
                                .toList())
                .assertNoDisagreement();
    }
}
