package dev.lagoa.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, patterns, encodings, gzip and limits. */
class FileAccessTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Loaded read(String path) {
        return Loaded.read(folder, path, ReadOptions.DEFAULTS, TestEngines.duckDb());
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void aFoldersFilesAreMatchedByColumnName(EngineChoice engine) throws IOException {
        write("ano=2023/a.csv", "ano;Valor Total\n2024;1.234,5\n");
        write("ano=2023/b.CSV", "valor total,ano,loja\n1.234,2025,x\n");
        write("ano=2023/c.jsonl", "{\"ano\":2026}");
        write("ano=2023/~$a.xlsx", "lock");
        write("ano=2023/leia.pdf", "%PDF-");
        Loaded loaded = Loaded.read(folder, "ano=2023", ReadOptions.DEFAULTS, TestEngines.of(engine));
        assertThat(loaded.text())
                .isEqualTo("ano:bigint|Valor Total:decimal(18,3)|loja:string"
                        + " / 2024|1234.500|NULL / 2025|1.234|x / 2026|NULL|NULL");
        assertThat(String.join("\n", loaded.notes()))
                .contains("leia.pdf", "a.csv: it gives no value")
                .doesNotContain("~$");
    }

    @Test
    void anotherFileSettlesADoubt() throws IOException {
        write("v/1.csv", "dia;n\n01/02/2024;1\n");
        write("v/2.csv", "dia;n\n13/02/2024;2\n");
        assertThat(read("v").text()).endsWith("2024-02-01|1 / 2024-02-13|2");
    }

    @Test
    void patternsFindFilesAndBracketsAreLiteral() throws IOException {
        write("Vendas [2024]/a1.csv", "k,n\na,1\n");
        write("Vendas [2024]/sub/a2.csv", "k,n\na,2\n");
        write("Vendas 2/a1.csv", "k,n\na,9\n");
        assertThat(read("Vendas [2024]/a?.csv").column("n")).containsExactly(1L);
        assertThat(read("Vendas [2024]\\a1.csv").column("n")).containsExactly(1L);
        assertThat(read("Vendas [2024]/**/*.CSV").column("n")).containsExactly(1L, 2L);
        assertThat(read("*/a1.csv").column("n")).containsExactly(9L, 1L);
    }

    @Test
    void aFileThatIsNamedTwiceIsListedOnce() throws IOException {
        write("v/1.csv", "k\na\n");
        write("v/2.csv", "k\nb\n");
        SourceSpec source = new SourceSpec(folder, List.of("v", "v/1.csv"), ReadOptions.DEFAULTS, "");
        List<SourceFile> files = source.files(note -> {});
        assertThat(files).extracting(SourceFile::name).containsExactly("v/1.csv", "v/2.csv");
    }

    @Test
    void whatCannotBeOneTableIsRefused() throws IOException {
        write("v/a.csv", "a,b\n1,2\n");
        write("v/b.csv", "c,d\n1,2\n");
        write("empty.csv", "");
        assertThatThrownBy(() -> read("v")).hasMessageContaining("v/b.csv: it has no column in common");
        assertThatThrownBy(() -> read("empty.csv")).hasMessageContaining("empty.csv: it is empty");
        assertThatThrownBy(() -> read("emty.csv")).hasMessage("emty.csv does not exist. Did you mean 'empty.csv'?");
        assertThatThrownBy(() -> read("v/*.xlsx")).hasMessage("no file matches v/*.xlsx.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-8 marked", "windows-1252", "UTF-16LE marked", "UTF-16BE marked", "UTF-16LE"})
    void anAccentIsReadWhereverItFirstComes(String encoding) throws IOException {
        Charset charset = Charset.forName(encoding.replace(" marked", ""));
        String mark = encoding.endsWith("marked") ? "\uFEFF" : "";
        for (String before : List.of("", "abc;1\n".repeat(40_000))) {
            String text = "nome;n\n" + before + "É;2\n";
            Path file = Files.writeString(folder.resolve("t.csv"), mark + text, charset);
            assertThat(read("t.csv").column("nome")).endsWith("É");
            assertThat(TextFiles.read(file)).isEqualTo(text);
        }
    }

    @Test
    void bytesThatDoNotDecodeAreAnError() throws IOException {
        Path file = write("t.csv", "k,n\nação,1\n");
        Files.writeString(file, "pé,2\n", Charset.forName("windows-1252"), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> read("t.csv")).hasMessageContaining("line 3: there are bytes here that are not UTF-8");
        Files.write(file, new byte[] {'k', '\n', 'a', (byte) 0x81, '\n'});
        assertThatThrownBy(() -> read("t.csv")).hasMessageContaining("line 2: there are bytes here");
    }

    @Test
    void accentsAreComposed() throws IOException {
        write("t.csv", "k\nSa\u0303o\n");
        assertThat(read("t.csv").column("k")).containsExactly("São");
    }

    @Test
    void gzipIsUnpackedAndMustBeWhole() throws IOException {
        Path file = folder.resolve("t.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("Title\nk;v\na;1,5\nFonte: x\n".getBytes(UTF_8));
        }
        assertThat(read("t.csv.gz").text()).isEqualTo("k:string|v:decimal(18,1) / a|1.5");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 12));
        assertThatThrownBy(() -> read("t.csv.gz")).hasMessageContaining("t.csv.gz: it cannot be read");
    }

    @Test
    void limitsAreStatedWhenPassed() throws IOException {
        write(
                "wide.csv",
                IntStream.rangeClosed(0, Limits.COLUMNS).mapToObj(i -> "c" + i).collect(joining(",")));
        write("long.csv", "k,v\na," + "x".repeat(Limits.ROW_BYTES + 1));
        write("deep.jsonl", "{\"a\":" + "[".repeat(Limits.DEPTH) + "]".repeat(Limits.DEPTH) + "}");
        assertThatThrownBy(() -> read("wide.csv")).hasMessageContaining("more than 4096 columns");
        assertThatThrownBy(() -> read("long.csv")).hasMessageContaining("line 2: the row is longer than 32 MB");
        assertThatThrownBy(() -> read("deep.jsonl")).hasMessageContaining("nested more than 100 deep");
    }

    @Test
    void longAndShortTextsShareAColumn() throws IOException {
        List<String> texts = IntStream.range(0, 5000)
                .mapToObj(i -> i % 7 == 0 ? null : "é" + "x".repeat(i == 4000 ? 3_000_000 : i % 2100 / 100))
                .toList();
        write(
                "t.csv",
                texts.stream().map(text -> "1," + (text == null ? "" : text)).collect(joining("\n", "n,k\n", "")));
        assertThat(read("t.csv").column("k")).isEqualTo(texts);
    }
}
