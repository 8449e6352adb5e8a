package dev.lagoa.files.xlsx;

import static dev.lagoa.files.Workbooks.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.files.Limits;
import dev.lagoa.files.Loaded;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.Workbooks;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WorkbookTest {
    private static final String HEADER = "<row r='1'>" + text("A1", "k") + text("B1", "v") + "</row>";

    @TempDir
    Path folder;

    private Path write(boolean from1904, String... sheets) throws IOException {
        return Files.write(folder.resolve("t.xlsx"), Workbooks.of(from1904, sheets));
    }

    /** A table of one row, whose second cell has these attributes and this content. */
    private static String oneCell(String cell) {
        return HEADER + "<row r='2'>" + text("A2", "a") + "<c r='B2' " + cell + "</c></row>";
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void aCellShownRoundedKeepsEveryDigit(EngineChoice engine) throws IOException {
        Path file = write(false, oneCell("s='2'><v>284.259235897532</v>"));
        assertThat(Loaded.read(file, TestEngines.of(engine)).text()).endsWith(" / a|284.259235897532");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            s='4'><v>19.989999999999998</v>               # decimal(18,2) / a|19.99
            s='0'><v>1.234</v>                            # decimal(18,3) / a|1.234
            s='7'><v>0.125</v>                            # decimal(18,3) / a|0.125
            s='0'><v>1.5E+3</v>                           # bigint / a|1500
            s='1'><v>45322</v>                            # date / a|2024-01-31
            s='1'><v>59</v>                               # date / a|1900-02-28
            s='3'><v>45322.416666666664</v>               # timestamp / a|2024-01-31 10:00:00
            t='d'><v>2024-01-31T10:00:00Z</v>             # timestamp / a|2024-01-31 10:00:00
            s='6'><v>0.5</v>                              # string / a|12:00:00
            s='5'><v>1310100</v>                          # string / a|01310100
            t='b'><v>1</v>                                # boolean / a|true
            s='0'><f>1+1</f><v>2</v>                      # bigint / a|2
            s='1'><f>TODAY()</f><v>45322</v>              # date / a|2024-01-31
            t='str'><f>A2</f><v>x_x000D_y</v>             # string / a|x\\ry
            t='str'><f>T(1)</f><v></v>                    # string / a|NULL
            t='inlineStr'><is><r><t>a</t></r><r><t>b</t></r></is> # string / a|ab
            t='inlineStr'><is><t>1.234,5</t></is>         # decimal(18,1) / a|1234.5
            """)
    void aCellGivesWhatItStores(String cell, String expected) throws IOException {
        assertThat(Loaded.read(write(false, oneCell(cell)), TestEngines.duckDb())
                        .text())
                .isEqualTo("k:string|v:" + expected.translateEscapes());
    }

    @Test
    void oldMacWorkbooksCountFrom1904() throws IOException {
        assertThat(Loaded.read(write(true, oneCell("s='1'><v>43860</v>")), TestEngines.duckDb())
                        .text())
                .endsWith("2024-01-31");
    }

    @Test
    void anErrorIsNullAndReported() throws IOException {
        String next = "<row r='3'>" + text("A3", "b") + "<c r='B3'><v>5</v></c></row>";
        Loaded loaded =
                Loaded.read(write(false, oneCell("t='e'><f>1/0</f><v>#DIV/0!</v>") + next), TestEngines.duckDb());
        assertThat(loaded.text()).isEqualTo("k:string|v:bigint / a|NULL / b|5");
        assertThat(loaded.notes()).singleElement().asString().contains("t.xlsx, row 2", "#DIV/0!");
    }

    @Test
    void aFormulaWithNoResultIsRefused() throws IOException {
        for (String cell : new String[] {"><f>1+1</f>", "><f>1+1</f><v/>"}) {
            Path file = write(false, oneCell(cell));
            assertThatThrownBy(() -> Loaded.read(file, TestEngines.duckDb()))
                    .hasMessageContaining("the formula in B2 was never calculated");
        }
    }

    @Test
    void theFirstSheetWithATableIsReadUnlessOneIsNamed() throws IOException {
        String cover = "<row r='1'>" + text("A1", "Read me") + "</row>";
        Path file = write(false, cover, oneCell("><v>1</v>"), oneCell("><v>2</v>"));
        Loaded first = Loaded.read(file, TestEngines.duckDb());
        assertThat(first.column("v")).containsExactly(1L);
        assertThat(first.notes()).singleElement().asString().contains("read the sheet 'S2' and not 'S1', 'S3'");
        assertThat(Loaded.read(file, ReadOptions.DEFAULTS.with("sheet", "s3"), TestEngines.duckDb())
                        .column("v"))
                .containsExactly(2L);
        assertThatThrownBy(() -> Loaded.read(file, ReadOptions.DEFAULTS.with("sheet", "S4"), TestEngines.duckDb()))
                .hasMessageContaining("Its sheets are: S1, S2, S3");
    }

    @Test
    void aTableMayStartAnywhere() throws IOException {
        String rows = "<row r='2'>" + text("B2", "Sales") + "</row><row r='4'>" + text("B4", "k") + text("C4", "v")
                + "</row><row r='5'>" + text("B5", "a") + "<c r='C5'><v>1</v></c></row><row r='7'>" + text("B7", "b")
                + "<c r='C7'><v>2</v></c></row><row r='8'>" + text("B8", "Total") + "<c r='C8'><v>3</v></c></row>";
        Loaded loaded = Loaded.read(write(false, rows), TestEngines.duckDb());
        assertThat(loaded.text()).isEqualTo("k:string|v:bigint / a|1 / b|2");
        assertThat(String.join("\n", loaded.notes()))
                .contains("rows 2-3 (above", "rows 1, 6 (blank)", "row 8 (the total");
    }

    @Test
    void aWorkbookThatUnpacksTooFarIsRefused() throws IOException {
        Path file = write(false, oneCell("><v>1</v>") + " ".repeat((int) Limits.FREE_EXPANSION));
        assertThatThrownBy(() -> Loaded.read(file, TestEngines.duckDb())).hasMessageContaining("more than 100 MB");
    }
}
