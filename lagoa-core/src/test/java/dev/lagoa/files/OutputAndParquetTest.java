package dev.lagoa.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.export.OutputFile;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputAndParquetTest {
    private static final String ROWS = """
            SELECT * FROM (VALUES
              ('=1+1', 9007199254740993, 1.25::DECIMAL(18,2), DATE '2024-01-31', TIMESTAMPTZ '2024-01-31 10:00:00', true),
              ('a,"b"' || chr(1) || ' _x0041_ é', NULL, -0.5, DATE '1500-01-01', NULL, false)) t(k, n, v, d, t, b)""";

    private final Engines duck = TestEngines.duckDb();

    @TempDir
    Path folder;

    private void parquet(String name, String query) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        duck.duckDb()
                .execute("COPY (%s) TO %s"
                        .formatted(query, DuckSql.text(folder.resolve(name).toString())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "json", "parquet", "XLSX"})
    void whatIsWrittenIsReadBack(String extension) {
        Rows rows = duck.duckDb().describe(ROWS);
        Path file = folder.resolve("new [1]/out." + extension);
        assertThat(OutputFile.write(rows, file, duck)).isEqualTo(2);
        Loaded loaded = Loaded.read(file, ReadOptions.DEFAULTS.withType("n", "bigint"), duck);
        assertThat(loaded.rows()).isEqualTo(duck.collect(rows));
        assertThat(file.getParent().toFile().list()).hasSize(1);
    }

    @Test
    void aWorkbookHoldsNoFormulaAndNoRoundedNumber() throws IOException {
        Path file = folder.resolve("out.xlsx");
        OutputFile.write(duck.duckDb().describe(ROWS), file, duck);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            byte[] sheet =
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes();
            assertThat(new String(sheet, StandardCharsets.UTF_8))
                    .contains(">=1+1</t>", ">9007199254740993</t>", "<v>1.25</v>", "<v>45322.0</v>")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void aFailureLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("out.xlsx"), "old");
        assertThatThrownBy(() -> OutputFile.write(duck.duckDb().describe("SELECT repeat('x', 40000)"), file, duck))
                .hasMessageContaining("A cell holds 32767 characters");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).hasSize(1);
        assertThatThrownBy(() -> OutputFile.check(folder.resolve("out.xls"))).hasMessageContaining("ends in .csv");
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void parquetFilesAreMatchedByName(EngineChoice engine) throws IOException {
        parquet(
                "ano=1 [x] 5%/a.parquet",
                "SELECT 2024 AS ano, TIMESTAMP '2024-01-31 10:00' AS \"a t\", {'l': [1]} AS s");
        parquet("ano=1 [x] 5%/b.parquet", "SELECT 1.5 AS v, 2025::BIGINT AS ANO, 255::UTINYINT AS u");
        assertThatThrownBy(() -> Loaded.read(folder, "ano=1 [x] 5%", ReadOptions.DEFAULTS, TestEngines.of(engine)))
                .hasMessageContaining("brings 'v', 'u'");
        ReadOptions newColumns = ReadOptions.DEFAULTS.withRename("v", "v").withRename("u", "u");
        assertThat(Loaded.read(folder, "ano=1 [x] 5%", newColumns, TestEngines.of(engine))
                        .text())
                .isEqualTo("ano:bigint|a t:timestamp|s:struct<l:array<int>>|v:decimal(2,1)|u:smallint"
                        + " / 2024|2024-01-31 10:00:00|{[1]}|NULL|NULL / 2025|NULL|NULL|1.5|255");
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void parquetTypesThatSparkLacksAreRead(EngineChoice engine) throws IOException {
        parquet("a.parquet", "SELECT TIMESTAMP_NS '2024-01-31 10:00:00.000001' AS t, TIME '10:30:00' AS h");
        assertThat(Loaded.read(folder.resolve("a.parquet"), TestEngines.of(engine))
                        .text())
                .isEqualTo("t:timestamp|h:string / 2024-01-31 10:00:00.000001|10:30:00");
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void aParquetColumnIsRenamed(EngineChoice engine) throws IOException {
        parquet("p/a.parquet", "SELECT 1 AS id, 10 AS vlr");
        parquet("p/b.parquet", "SELECT 20 AS valor, 2 AS id");
        assertThat(Loaded.read(folder, "p", ReadOptions.DEFAULTS.withRename("Vlr", "valor"), TestEngines.of(engine))
                        .text())
                .isEqualTo("id:int|valor:int / 1|10 / 2|20");
    }

    @Test
    void parquetFilesThatDisagreeAreRefused() throws IOException {
        parquet("p/a.parquet", "SELECT 1 AS n");
        parquet("p/b.parquet", "SELECT 'x' AS n");
        assertThatThrownBy(() -> Loaded.read(folder.resolve("p"), duck))
                .hasMessageContaining("p/b.parquet: column 'n' is string here but int");
        Path cut = Files.writeString(folder.resolve("cut.parquet"), "PAR1");
        assertThatThrownBy(() -> Loaded.read(cut, duck)).hasMessageContaining("not a whole Parquet file");
    }
}
