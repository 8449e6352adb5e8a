package dev.lagoa.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.files.survey.Surveyor;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files that stand for huge tables. */
class ExpansionTest {
    private static final String HEADER = "<row r='1'>" + Workbooks.text("A1", "k") + "</row>";
    private static final String SHARING_ROW = "<row><c t='s'><v>0</v></c></row>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"x", " "})
    void aSharedTextCountsEachTimeThatItIsUsed(String character) throws IOException {
        byte[] workbook = Workbooks.sharing(character.repeat(1 << 20), HEADER + SHARING_ROW.repeat(200));

        assertRefused(Files.write(folder.resolve("t.xlsx"), workbook), "t.xlsx: it unpacks to more than 100 MB");
    }

    @Test
    void aTextThatManyRowsShareIsRead() throws IOException {
        Path file = Files.write(folder.resolve("t.xlsx"), Workbooks.sharing("a b", HEADER + SHARING_ROW.repeat(5000)));

        assertThat(Loaded.read(file, TestEngines.duckDb()).column("k"))
                .hasSize(5000)
                .containsOnly("a b");
    }

    @Test
    void aNumberOfEndlessDigitsIsRefused() throws IOException {
        byte[] workbook = Workbooks.of(false, HEADER + "<row><c><v>" + "1".repeat(100_000) + "</v></c></row>");

        assertRefused(Files.write(folder.resolve("t.xlsx"), workbook), "the workbook is damaged");
    }

    @Test
    void theEmptyCellsOfASheetCount() throws IOException {
        String header = "<c t='inlineStr'><is><t>k</t></is></c>".repeat(Limits.COLUMNS);
        String rows = "<row><c><v>1</v></c><c><v>2</v></c></row>".repeat(30_000);
        byte[] workbook = Workbooks.of(false, "<row>" + header + "</row>" + rows);

        assertRefused(Files.write(folder.resolve("t.xlsx"), workbook), "over 104 million cells");
    }

    @Test
    void theAbsentKeysOfJsonCount() throws IOException {
        String wide = IntStream.range(0, Limits.COLUMNS)
                .mapToObj(i -> "\"k" + i + "\":1")
                .collect(joining(",", "{", "}\n"));

        assertRefused(Files.writeString(folder.resolve("t.jsonl"), wide + "{}\n".repeat(30_000)), "million cells");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.csv.gz", "t.jsonl.gz"})
    void aGzipFileThatUnpacksTooFarIsRefused(String name) throws IOException {
        byte[] line = ("{\"k\":\"" + "x".repeat(1 << 20) + "\"}\n").getBytes(UTF_8);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (int i = 0; i < 110; i++) {
                out.write(line);
            }
        }

        assertRefused(folder.resolve(name), name + ": it unpacks to more than 100 times its size");
    }

    private void assertRefused(Path file, String message) {
        assertThatThrownBy(() -> Surveyor.whole(
                        new SourceFile(file.toUri(), file.getFileName().toString(), Files.size(file)),
                        ReadOptions.DEFAULTS))
                .hasMessageContaining(message);
    }
}
