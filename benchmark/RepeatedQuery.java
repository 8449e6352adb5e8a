import static java.util.stream.Collectors.joining;

import dev.lagoa.Lagoa;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;

/** Runs each query through the Java API, and prints its seconds and its rows on one line. */
public final class RepeatedQuery {
    private RepeatedQuery() {}

    /** Takes the lakehouse, then the queries. */
    public static void main(String[] args) {
        try (Lagoa lagoa = Lagoa.open(args[0], Map.of("spark.lagoa.engine", "duckdb"))) {
            for (int i = 1; i < args.length; i++) {
                long start = System.nanoTime();
                List<Row> rows = lagoa.spark().sql(args[i]).collectAsList();
                double seconds = (System.nanoTime() - start) / 1e9;
                System.out.println(seconds + " " + rows.stream().map(row -> row.mkString(",")).collect(joining(";")));
            }
        }
    }
}
