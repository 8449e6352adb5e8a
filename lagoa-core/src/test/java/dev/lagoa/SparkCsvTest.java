package dev.lagoa;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.plugin.PlugIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a file holds, {@code spark.read.csv} gives what it gives with the plug-in off. */
class SparkCsvTest {
    private static final String SCHEMA = "s STRING, i INT, l BIGINT, d DOUBLE, day DATE, at TIMESTAMP";

    /** For each column, values of which the first two are plain. The files are written a byte for each character. */
    private static final List<List<String>> VALUES = List.of(
            List.of(
                    "SÃ£o\\ x ",
                    "\"a,;b\"",
                    " ",
                    "#",
                    "NA",
                    "\"NA\"",
                    "\"\"",
                    "\"a\"\"b\"",
                    "\"a\\\"b\"",
                    "5\"",
                    " \"a\"",
                    "São",
                    "\"a\nb\"",
                    "a\rb",
                    "a,b",
                    "'a'",
                    "null",
                    "\" \""),
            List.of("-12", "007", "\"3\"", "NA", "-0", "+1", " 1", "1.0", "1e2", "2147483648", "1_0", "0x1F", "-"),
            List.of("123456789012345678", "", "9223372036854775808", "1 "),
            List.of("0.1", "-0", "2.2250738585072011", "00.50", "1.", ".5", "1e3", "NaN", "Inf", "1d", "1.2.3"),
            List.of("2024-02-29", "1600-01-01", "2023-02-29", "2024-13-01", "2024-00-10", "1500-02-28", "2024-2-9"),
            List.of("2024-02-29 23:59:59", "", "2024-01-01 24:00:00", "2024-04-31 10:00:00", "2024-01-01T10:00:00Z"));

    @TempDir
    static Path folder;

    private static Lagoa lagoa;
    private final SparkSession auto = session("auto");
    private final SparkSession spark = session("spark");

    @BeforeAll
    static void open() {
        lagoa = Lagoa.open(folder.resolve("lakehouse"));
    }

    @AfterAll
    static void close() {
        lagoa.close();
    }

    @Test
    void aPlainFileOfManyBlocksRunsOnDuckDb() throws IOException {
        Random random = new Random(1);
        String lines = Stream.generate(() -> line(random, ";", 0)).limit(30_000).collect(Collectors.joining("\r\n"));
        Path file = write("\u00ef\u00bb\u00bf\"s\";i;l;d;day;at\r\n" + lines);
        Map<String, String> options = Map.of("sep", ";", "header", "True");
        assertThat(rows(session("duckdb"), file, options)).isEqualTo(rows(spark, file, options));
    }

    @Test
    void anyFileGivesSparksRows() throws IOException {
        Random random = new Random(2);
        int onDuckDb = 0;
        int files = Boolean.getBoolean("lagoa.proof") ? 500 : 40;
        for (int i = 0; i < files; i++) {
            String separator = List.of(",", ";", "\t").get(random.nextInt(3));
            StringBuilder text = new StringBuilder();
            for (int row = 0; row < 2; row++) {
                text.append(line(random, separator, 0.12))
                        .append(List.of("\n", "\r\n", "\n\n", "", separator + "\n", "\r")
                                .get(random.nextInt(8) == 0 ? random.nextInt(6) : 0));
            }
            Path file = write(text.toString());
            Map<String, String> options = Map.of(
                    "sep", separator, "header", "" + (i % 4 == 0), "nullValue", random.nextBoolean() ? "NA" : "");
            assertThat(rows(auto, file, options))
                    .as("%s with %s", text, options)
                    .isEqualTo(rows(spark, file, options));
            onDuckDb += read(auto, file, options)
                            .queryExecution()
                            .executedPlan()
                            .nodeName()
                            .equals("DuckDb")
                    ? 1
                    : 0;
        }
        assertThat(onDuckDb).isBetween(files / 8, files * 7 / 8);
    }

    private static String line(Random random, String separator, double odd) {
        return VALUES.stream()
                .map(values -> values.get(random.nextInt(random.nextDouble() < odd ? values.size() : 2)))
                .collect(Collectors.joining(separator));
    }

    private static Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "t", ".csv"), text, ISO_8859_1);
    }

    private static Dataset<Row> read(SparkSession session, Path file, Map<String, String> options) {
        return session.read().schema(SCHEMA).options(options).csv(file.toString());
    }

    private static List<String> rows(SparkSession session, Path file, Map<String, String> options) {
        return read(session, file, options).collectAsList().stream()
                .map(Row::json)
                .toList();
    }

    private static SparkSession session(String engine) {
        SparkSession session = lagoa.spark().newSession();
        session.conf().set(PlugIn.ENGINE, engine);
        return session;
    }
}
