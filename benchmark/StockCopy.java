import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;

/** DuckDB's own copy of a CSV file to Parquet. Prints the seconds that the statement took. */
public final class StockCopy {
    public static void main(String[] args) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            long start = System.nanoTime();
            statement.execute("COPY (FROM read_csv('%s', nullstr = 'NA')) TO '%s'".formatted(args[0], args[1]));
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
