package dev.lagoa.files.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.export.CsvOutput;
import dev.lagoa.export.OutputFile;
import dev.lagoa.files.Loaded;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaGuardTest {
    @TempDir
    Path folder;

    @Test
    void aFileGuardsTextButNoNumberAndStandardOutputIsExact() throws IOException {
        Rows.InMemory rows = new Rows.InMemory(
                new StructType().add("k", "string").add("=n", "bigint"),
                List.of(List.of("=1+1", -5L), List.of("a-b", 1L), List.of("a;@b", 2L)));
        StringWriter exact = new StringWriter();
        CsvOutput.write(rows.schema(), TestEngines.duckDb().openBatches(rows), ZoneOffset.UTC, exact);

        assertThat(Files.readString(write(rows))).isEqualTo("\"k\",\"'=n\"\n\"'=1+1\",-5\na-b,1\n\"a;'@b\",2\n");
        assertThat(exact).hasToString("k,=n\n=1+1,-5\na-b,1\na;@b,2\n");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aFileWithNothingToGuardIsPlain() throws IOException {
        assertThat(Files.readString(write(column("k", "a")))).isEqualTo("k\na\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void guardedTextIsReadBackAsItWas(EngineChoice engine) {
        Rows.InMemory rows = new Rows.InMemory(
                new StructType().add("n", "bigint").add("@k", "string"),
                Stream.of("=1+1", "+a", "-", "@a", "\ta", "\ra", " =1", "'=1", "''=1", "'a", "'", "＝é", "a\n-b;=\"c\"")
                        .map(text -> List.<Object>of(-1L, text))
                        .toList());

        Loaded loaded = Loaded.read(write(rows), TestEngines.of(engine));

        assertThat(loaded.headers()).containsExactly("n", "@k");
        assertThat(loaded.rows()).isEqualTo(rows.values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"+5511999990000", "-5", "-", "a;b", "=a,b"})
    void aLoneColumnOfTextStaysText(String text) {
        Loaded loaded = Loaded.read(write(column("ação", text, text, text)), TestEngines.duckDb());

        assertThat(loaded.column("ação")).containsExactly(text, text, text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,n\n'=1,1\n",
                "k,n\n\"'=1\",1\n",
                "\"k\",\"n\"\n\"'=1\",\"1\"\n",
                "\"k\"\n\"'=1\"\n\"a\"\n",
                "\"k\";n\n\"'=1\";1\n"
            })
    void anotherProgramsApostropheStays(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("theirs.csv"), text);

        assertThat(Loaded.read(file, TestEngines.duckDb()).column("k")).startsWith("'=1");
    }

    @Property(tries = 5000)
    void aGuardLeavesNoFormulaAndComesOffExactly(
            @ForAll @StringLength(max = 8) @Chars({'\'', '=', '-', ';', '"', ' ', '\t', '\r', '\n', 'a'}) String text) {
        String guarded = FormulaGuard.add(text);

        assertThat(guarded).doesNotContainPattern("(^|[;\r\n])[ \t\"]*[=-]|^[\t\r\n]");
        assertThat(FormulaGuard.remove(guarded)).isEqualTo(text);
    }

    private static Rows.InMemory column(String name, String... texts) {
        return new Rows.InMemory(
                new StructType().add(name, "string"),
                Stream.of(texts).map(List::<Object>of).toList());
    }

    private Path write(Rows rows) {
        Path file = folder.resolve("out.csv");
        OutputFile.write(rows, file, TestEngines.duckDb());
        return file;
    }
}
