package dev.lagoa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.plugin.PlugIn;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.Processes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class LagoaTest {
    @TempDir
    Path folder;

    @Test
    void aFileIsReadSavedMergedAndFoundByTheNextRun() throws IOException {
        Path file = Files.writeString(
                folder.resolve("vendas [2024].csv"),
                "Dia;Preço total\n21/04/2024;1.234,50\n22/04/2024;10,00\n",
                Charset.forName("windows-1252"));
        try (Lagoa lagoa = Lagoa.open(folder.resolve("lakehouse"))) {
            lagoa.spark().conf().set(PlugIn.ENGINE, "duckdb");
            Dataset<Row> sales = lagoa.read(file.toString());
            assertThat(lagoa.save(sales.limit(1), "vendas")).isZero();
            assertThat(lagoa.merge(sales, "vendas", "Dia")).isEqualTo(1);
            assertThat(lagoa.append(sales.where("day(Dia) = 22"), "vendas")).isEqualTo(2);
        }
        try (Lagoa lagoa = Lagoa.open(folder.resolve("lakehouse"))) {
            lagoa.spark().conf().set(PlugIn.ENGINE, "duckdb");
            lagoa.calendar(Map.of("start", "2024-01-01", "today", "2024-06-01")).createOrReplaceTempView("dias");
            assertThat(lagoa.spark()
                            .sql("SELECT E_Feriado, sum(`Preço_total`) FROM vendas JOIN dias ON vendas.Dia = Data"
                                    + " GROUP BY 1 ORDER BY 1")
                            .collectAsList())
                    .containsExactly(
                            RowFactory.create(0, new BigDecimal("20.00")),
                            RowFactory.create(1, new BigDecimal("1234.50")));
        }
    }

    @Test
    void aWrongSettingIsNamed() {
        try (Lagoa lagoa = Lagoa.open(folder)) {
            assertThatThrownBy(() -> lagoa.calendar(Map.of("holiday", "BR"))).hasMessageContaining("holidays");
            assertThatThrownBy(() -> lagoa.read("a.csv", Map.of("types.a", "money")))
                    .hasMessageContaining("'types.a'");
            assertThatThrownBy(() -> lagoa.read("absent.csv")).hasMessageContaining("absent.csv does not exist");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "lagoa.proof", matches = "true")
    void theExampleRuns() throws Exception {
        Path examples = Prerequisites.checkout().resolve("examples");
        String out = Processes.run(
                folder,
                Map.of(),
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "@" + Prerequisites.checkout().resolve("launcher/jvm.options"),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        examples.resolve("java/src/main/java/Flights.java"),
                        examples.resolve("flights/data")));
        assertThat(out).contains("1000 rows, 16 columns", "stddev(dep_delay)", "Saved 1000 flights");
    }
}
