package dev.lagoa.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.files.scan.SourceReader;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A large JSON file is typed from its start, and must give what a survey of all of it gives. */
class LargeJsonTest {
    /** Enough records, with their padding, for two pieces. */
    private static final int ROWS = 9_000;

    private static final int LATE = 8_900;
    private static final String PADDING = "x".repeat(1000);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "v": 7            | "v": 8                       | 1
            "v": 7            | "v": null                    | 1
            "v": "a"          | "v": "São \\u00e3 😀 a\\u0303" | 1
            "v": {"a": 1}     | "v": {}                      | 1
            "v": [1]          | "v": [{"a": 1.10}]           | 1
            "v": 7            | "v": -0                      | 1
            "v": 1.5          | "v": 25e-1                   | 1
            "v": true         | "v": false                   | 1
            "v": "a"          | "v": ""                      | 1
            "v": 7, "w": 8    | "w": 9                       | 1
            "v": 7, "w": 8    | "w": 9, "v": 1               | 1
            "v": 7            | "v": 1.5                     | 2
            "v": 7            | "v": "007"                   | 2
            "v": 7            | "w": 7                       | 2
            "v": null         | "v": {}                      | 2
            "v": {"a": 1}     | "v": 3                       | 2
            "v": "2024-01-01" | "v": "2024-01-01T10:00:00Z"  | 2
            """)
    void theGuessStandsOnlyIfEveryRecordFits(String usual, String late, int passes) throws IOException {
        assertSameAsWhole(write("t.jsonl", "", i -> i == LATE ? late : usual, "\n", ""), EngineChoice.DUCKDB, passes);
    }

    @Test
    void piecesAreReadOnSparkToo() throws IOException {
        assertSameAsWhole(write("t.jsonl", "\uFEFF", i -> "\"v\": \"é\"", "\r\n", ""), EngineChoice.SPARK, 1);
    }

    @Test
    void anArrayIsReadOnceAndWhole() throws IOException {
        assertSameAsWhole(write("t.json", "{\"value\": [\n", i -> "\"v\": 1", ",\n", "]}"), EngineChoice.DUCKDB, 1);
    }

    @Test
    void aPieceThatStartsInsideARecordMakesNoRows() throws IOException {
        String lines = "\"v\": [\n" + "{\"k\": -1}\n,\n".repeat(100) + "1]";
        assertSameAsWhole(write("t.jsonl", "", i -> i < 2000 ? "\"v\": []" : lines, "\n", ""), EngineChoice.DUCKDB, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"}", "01", "1.", "-", "nullx", "\"a\tb\"", "1, \"v\": 2", "1 2"})
    void aLateMistakeIsNamedByItsLine(String value) throws IOException {
        Path file = write("t.jsonl", "", i -> "\"v\": " + (i == LATE ? value : "\"a\""), "\n", "");

        assertThatThrownBy(() -> Loaded.read(file, TestEngines.duckDb())).hasMessageContaining("t.jsonl, line 8901");
    }

    private Path write(String name, String start, IntFunction<String> fields, String between, String end)
            throws IOException {
        return Files.writeString(
                folder.resolve(name),
                IntStream.range(0, ROWS)
                        .mapToObj(i -> "{\"k\": " + i + ", " + fields.apply(i) + ", \"pad\": \"" + PADDING + "\"}")
                        .collect(joining(between, start, end)));
    }

    private void assertSameAsWhole(Path file, EngineChoice engine, int passes) {
        Engines engines = TestEngines.of(engine);
        SourceSpec source = new SourceSpec(folder, List.of(file.getFileName().toString()), ReadOptions.DEFAULTS, "");
        Rows whole = new SourceReader(source, TestEngines.duckDb()).detect().rows();
        AtomicInteger readings = new AtomicInteger();

        List<List<Object>> guessed = new SourceReader(source, engines)
                .read(
                        rows -> {
                            readings.incrementAndGet();
                            List<List<Object>> all = engines.collect(rows);
                            assertThat(rows.schema()).isEqualTo(whole.schema());
                            return all;
                        },
                        note -> {});

        assertThat(Set.copyOf(guessed).equals(Set.copyOf(TestEngines.duckDb().collect(whole))))
                .isTrue();
        assertThat(guessed.size()).isEqualTo(ROWS);
        assertThat(readings).hasValue(passes);
    }
}
