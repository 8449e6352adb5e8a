package dev.lagoa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Runs the common commands on a tiny project, so that the JVM can archive the classes that they load. */
public final class TrainingRun {
    private static final Map<String, String> PROJECT = Map.of(
            "lagoa.yaml",
            """
            timezone: America/Sao_Paulo
            sources:
              sales: sales.csv
              shops: shops.csv
            calendar:
              holidays: BR-SP/São Paulo
            model:
              relationships:
                - priced.day -> calendario.Data
                - priced.shop -> shops.shop
            """,
            "sales.csv",
            "shop,year,units,price,sold\na,2024,1,1.50,2024-01-02 10:00:00\nb,2024,NA,2.25,2024-01-03 10:00:00\n",
            "shops.csv",
            "shop;name;area;opened\na;São João;1.234,5;31/01/2020\nb;\"Lago; sul\";7,5;01/02/2021\n",
            "tables/priced.sql",
            """
            SELECT s.*, make_date(s.year, 1, 2) AS day, s.units / 60 AS share, round(s.price * s.units, 1) AS total,
                   CASE WHEN p.name LIKE 'S%' THEN upper(p.name) ELSE coalesce(p.name, '') END AS label
            FROM sales s LEFT JOIN shops p ON s.shop = p.shop WHERE s.shop IN (SELECT shop FROM shops)""",
            "tables/totals.sql",
            """
            WITH t AS (SELECT shop, count(*) AS n, avg(units) AS a, stddev(units) AS d, sum(total) AS s FROM priced GROUP BY shop)
            SELECT *, row_number() OVER (ORDER BY s DESC) AS place FROM t UNION ALL SELECT *, 0 FROM t ORDER BY n LIMIT 5""");

    private TrainingRun() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("lagoa-training-");
        for (Map.Entry<String, String> file : PROJECT.entrySet()) {
            FileUtils.writeStringToFile(folder.resolve(file.getKey()).toFile(), file.getValue(), UTF_8);
        }
        String lakehouse = "--lakehouse=" + folder.resolve("lakehouse");
        List<List<String>> commands = List.of(
                List.of("--help"),
                List.of("build", folder.toString()),
                List.of("build", folder.toString(), "--format=json"),
                List.of("build", folder.toString(), "--full-refresh"),
                List.of("tables", lakehouse),
                List.of("calendar", "--format=csv"),
                List.of(
                        "sql",
                        lakehouse,
                        "SELECT *, initcap(label) FROM priced WHERE day BETWEEN '2024-01-01' AND current_date()"),
                List.of(
                        "sql",
                        lakehouse,
                        "--engine=spark",
                        "CREATE TABLE t AS SELECT shop, sum(units) AS n FROM sales JOIN shops USING (shop) GROUP BY shop"));

        int failures = 0;
        for (List<String> command : commands) {
            failures += Main.run(command.toArray(String[]::new), Main.ofProcess(OutputStream.nullOutputStream()));
        }
        FileUtils.deleteQuietly(folder.toFile());
        System.exit(failures);
    }
}
