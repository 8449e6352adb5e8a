import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.stddev;

import dev.lagoa.Lagoa;
import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A tour of DataFrames on flight data. It takes the folder that holds flights_small.csv and airports.csv. */
public final class Flights {
    private Flights() {}

    public static void main(String[] args) throws AnalysisException {
        try (Lagoa lagoa = Lagoa.open("lakehouse")) {
            SparkSession spark = lagoa.spark();
            System.out.println("Spark " + spark.version());
            spark.catalog().listTables().show();

            Dataset<Row> flights = tidy(lagoa.read(args[0] + "/flights_small.csv"));
            queryViews(spark, flights);
            Dataset<Row> airports = throughLocalRows(spark, args[0] + "/airports.csv");
            flights = flights.withColumn("duration_hrs", col("air_time").divide(60));
            selectAndFilter(flights);
            aggregate(flights);

            Dataset<Row> joined = flights.join(airports.withColumnRenamed("faa", "dest"), "dest", "leftouter");
            joined.show();
            lagoa.save(joined, "flights_with_airports");
            System.out.println("Saved " + spark.table("lakehouse.flights_with_airports").count() + " flights");
        }
    }

    private static Dataset<Row> tidy(Dataset<Row> flights) {
        System.out.println(flights.count() + " rows, " + flights.columns().length + " columns");
        flights.show(10);
        flights.printSchema();
        return flights.withColumn("new_air_time", col("air_time").cast("integer"))
                .drop("air_time")
                .withColumnRenamed("new_air_time", "air_time");
    }

    private static void queryViews(SparkSession spark, Dataset<Row> flights) throws AnalysisException {
        flights.createOrReplaceTempView("flights");
        spark.sql("FROM flights SELECT * LIMIT 10").show();
        spark.sql("SELECT origin, dest, COUNT(*) AS N FROM flights GROUP BY origin, dest")
                .show(5);

        // Every session of the lakehouse sees a global view.
        flights.createGlobalTempView("flights");
        spark.newSession().sql("SELECT * FROM global_temp.flights LIMIT 10").show();
    }

    /** Spark's own CSV reader, then the rows as a Java list, then a DataFrame again. */
    private static Dataset<Row> throughLocalRows(SparkSession spark, String file) {
        Dataset<Row> airports =
                spark.read().option("header", true).option("inferSchema", true).csv(file);
        List<Row> rows = airports.collectAsList();
        rows.stream().limit(5).forEach(System.out::println);
        Dataset<Row> again = spark.createDataFrame(rows, airports.schema());
        again.show(5);
        return again;
    }

    private static void selectAndFilter(Dataset<Row> flights) {
        flights.select(col("air_time").divide(60)).show(5);
        flights.select(flights.col("origin"), flights.col("dest"), flights.col("carrier"))
                .show(5);
        flights.filter("air_time > 120").show(5);
        flights.select("tailnum", "origin", "dest")
                .filter(col("origin").equalTo("SEA"))
                .filter(col("dest").equalTo("PDX"))
                .show(10);
    }

    private static void aggregate(Dataset<Row> flights) {
        flights.filter(col("origin").equalTo("SEA")).groupBy().max("duration_hrs").show();
        flights.filter(col("origin").equalTo("PDX")).groupBy().min("distance").show();
        flights.filter("carrier = 'DL' AND origin = 'SEA'").groupBy().avg("air_time").show();
        flights.groupBy().sum("duration_hrs").show();
        flights.groupBy("month", "dest").agg(stddev("dep_delay")).show();
    }
}
