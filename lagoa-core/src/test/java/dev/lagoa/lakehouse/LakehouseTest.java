package dev.lagoa.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.lakehouse.write.StagedWrite;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.lakehouse.write.Written;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LakehouseTest {
    @TempDir
    Path folder;

    @Test
    void sparkReadsARestoredFileAfterACheckpoint() {
        Lakehouse lakehouse = open(folder, EngineChoice.DUCKDB);
        lakehouse.write("t", rows("a bigint", 0L), WriteOptions.replace());
        lakehouse.write("t", rows("a bigint", 1L), WriteOptions.replace());
        lakehouse.restore("t", 0);

        for (long version = 3; version <= 20; version++) {
            lakehouse.write("t", rows("a bigint", version), Tables.APPEND);
        }

        assertThat(folder.resolve("Tables/t/_delta_log/00000000000000000020.checkpoint.parquet"))
                .exists();
        assertThat(readWithSpark(lakehouse, "t", 10)).hasSize(9).contains(RowFactory.create(0L));
        assertThat(readWithSpark(lakehouse, "t", 20)).hasSize(19).contains(RowFactory.create(0L));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void replaceChangesTheSchemaAndKeepsTheIdAndHistory(EngineChoice choice) {
        Lakehouse lakehouse = open(folder, choice);
        lakehouse.write("Vendas", rows("a bigint", 1L), WriteOptions.replace());
        String id = lakehouse.require("vendas").snapshot().getMetadata().getId();

        Written second = lakehouse.write("VENDAS", rows("b string", "x", "y"), WriteOptions.replace());

        assertThat(second).isEqualTo(new Written("Vendas", choice.name().toLowerCase(Locale.ROOT), 2, 1, true));
        assertThat(lakehouse.require("vendas").snapshot().getMetadata().getId()).isEqualTo(id);
        assertThat(lakehouse.require("vendas").snapshot().getProtocol().getMinWriterVersion())
                .isEqualTo(2);
        assertThat(readWithSpark(lakehouse, "Vendas", 0)).containsExactly(RowFactory.create(1L));
        assertThat(readWithSpark(lakehouse, "Vendas", 1))
                .containsExactlyInAnyOrder(RowFactory.create("x"), RowFactory.create("y"));
        assertThat(folder.resolve("Tables/Vendas/_delta_log/00000000000000000001.crc"))
                .exists();
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void appendAddsNewColumnsAndRefusesToLoseData(EngineChoice choice) {
        Lakehouse lakehouse = open(folder, choice);
        WriteOptions append = WriteOptions.of(WriteMode.APPEND);
        lakehouse.write("t", rows("a bigint", 1L), append);
        lakehouse.write("t", rows("A int", 2), append);
        lakehouse.write("t", rows("b string", "x"), append);

        assertThatThrownBy(() -> lakehouse.write("t", rows("a double", 1.5), append))
                .hasMessageContaining("is bigint, which cannot hold the new double values");
        assertThat(scan(lakehouse, "t"))
                .containsExactlyInAnyOrder(Arrays.asList(1L, null), Arrays.asList(2L, null), Arrays.asList(null, "x"));
    }

    @Test
    void aStagedWriteThatIsNotCommittedLeavesNothing() {
        Lakehouse lakehouse = open(folder, EngineChoice.DUCKDB);
        try (StagedWrite write = lakehouse.stage("t", rows("a int", 1, 2), WriteOptions.replace())) {
            assertThat(write.rowCount()).isEqualTo(2);
        }
        assertThat(lakehouse.tableNames()).isEmpty();
        assertThat(folder.resolve("_staging")).isEmptyDirectory();
    }

    @Test
    void aWriteComputedFromAnOlderVersionIsRefused() {
        Lakehouse lakehouse = open(folder, EngineChoice.DUCKDB);
        lakehouse.write("t", rows("a int", 1), WriteOptions.replace());
        try (StagedWrite stale =
                lakehouse.stage("t", lakehouse.scan("t"), WriteOptions.replace().expecting(0))) {
            lakehouse.write("t", rows("a int", 2), WriteOptions.of(WriteMode.APPEND));
            assertThatThrownBy(stale::commit).hasMessageContaining("Another writer changed table 't'");
        }
        assertThat(scan(lakehouse, "t")).containsExactly(List.of(1), List.of(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Vendas [2024]", "a*b?", "ano=2024", "it's 100% ação"})
    void aFolderNameIsOnlyAName(String name) {
        open(folder.resolve("Vendas 2"), EngineChoice.DUCKDB).write("t", rows("ano int", -1), WriteOptions.replace());
        for (EngineChoice choice : List.of(EngineChoice.DUCKDB, EngineChoice.SPARK)) {
            Lakehouse lakehouse = open(folder.resolve(name), choice);
            lakehouse.write("t", rows("ano int", 1999), WriteOptions.replace());
            assertThat(scan(lakehouse, "t")).containsExactly(List.of(1999));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void statisticsNeverHideNaN(EngineChoice choice) {
        Lakehouse lakehouse = open(folder, choice);
        lakehouse.write("t", rows("x double", 1.0, 2.0, Double.NaN, 3.0), WriteOptions.replace());
        Dataset<Row> table = TestEngines.spark()
                .spark()
                .read()
                .format("delta")
                .load(lakehouse.require("t").location());
        assertThat(table.where("x > 100").count()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void statisticsGiveEachColumnsRangeAndNulls(EngineChoice choice) throws IOException {
        Lakehouse lakehouse = open(folder, choice);
        StructType schema = StructType.fromDDL("n bigint, s string, d date, t timestamp, m decimal(18,2), f float");
        List<Object> row = Arrays.asList(
                null,
                "é'\"",
                LocalDate.of(1500, 1, 2),
                Instant.parse("2024-01-02T03:04:05.678901Z"),
                new BigDecimal("-1.50"),
                0.5f);
        lakehouse.write("t", new Rows.InMemory(schema, List.of(row)), WriteOptions.replace());

        JsonNode statistics = new ObjectMapper()
                .readTree(lakehouse.require("t").dataFiles().get(0).statistics().orElseThrow());

        assertThat(statistics.get("maxValues").toString())
                .isEqualTo(
                        "{\"s\":\"é'\\\"\",\"d\":\"1500-01-02\",\"t\":\"2024-01-02T03:04:05.678Z\",\"m\":-1.5,\"f\":0.5}");
        assertThat(statistics.at("/nullCount/n").asInt()).isEqualTo(1);
        assertThat(scan(lakehouse, "t")).containsExactly(row);
    }

    private static Lakehouse open(Path folder, EngineChoice choice) {
        return Lakehouse.open(folder.toString(), TestEngines.of(choice));
    }

    private static Rows rows(String column, Object... values) {
        return new Rows.InMemory(
                StructType.fromDDL(column), Arrays.stream(values).map(List::of).toList());
    }

    private static List<List<Object>> scan(Lakehouse lakehouse, String table) {
        return lakehouse.engines().collect(lakehouse.scan(table));
    }

    private static List<Row> readWithSpark(Lakehouse lakehouse, String table, long version) {
        return TestEngines.spark()
                .spark()
                .read()
                .format("delta")
                .option("versionAsOf", version)
                .load(lakehouse.require(table).location())
                .collectAsList();
    }
}
