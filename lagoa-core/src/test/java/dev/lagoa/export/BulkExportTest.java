package dev.lagoa.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.math.LongMath;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.files.csv.FormulaGuard;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exports from DuckDB's chunks must be, byte for byte, those of the same rows from Spark. */
class BulkExportTest {
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "a",
            "ção",
            "=",
            "+1",
            "-",
            "@",
            "'",
            "\"",
            ",",
            ";",
            "|",
            "\t",
            "\n",
            "\r",
            "\0",
            "＝",
            "😀",
            "twelve bytes");

    private final Engines duck = TestEngines.duckDb();
    private final Random random = new Random(16);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"csv, UTC", "csv, America/Sao_Paulo", "jsonl, UTC"})
    void everyFlatTypeIsWrittenAsFromSpark(String extension, ZoneId zone) throws IOException {
        Map<String, Supplier<Object>> columns = new LinkedHashMap<>();
        columns.put("string", this::text);
        columns.put("bigint", () -> random.nextInt(50) == 0 ? Long.MIN_VALUE : number(64));
        columns.put("tinyint", () -> (byte) number(8));
        columns.put("decimal(4,0)", () -> BigDecimal.valueOf(number(13), 0));
        columns.put("decimal(12,2)", () -> BigDecimal.valueOf(number(39), 2));
        columns.put("decimal(18,18)", () -> BigDecimal.valueOf(number(60), 18));
        columns.put("decimal(38,38)", () -> BigDecimal.valueOf(number(64), 38));
        columns.put("decimal(22,2)", () -> BigDecimal.valueOf(number(64), 2));
        columns.put("double", () -> Double.longBitsToDouble(Long.reverse(number(64))));
        columns.put("float", () -> Float.intBitsToFloat(Integer.reverse((int) number(32))));
        columns.put("boolean", random::nextBoolean);
        columns.put("date", () -> LocalDate.ofEpochDay(number(24)));
        columns.put("timestamp", this::time);
        columns.put("timestamp_ntz", () -> LocalDateTime.ofInstant(time(), ZoneOffset.UTC));
        StructType schema = new StructType();
        for (String type : columns.keySet()) {
            schema = schema.add("c" + schema.size(), type);
        }
        Rows rows = new Rows.InMemory(
                schema,
                Stream.generate(() -> columns.values().stream()
                                .<@Nullable Object>map(column -> random.nextInt(10) == 0 ? null : column.get())
                                .toList())
                        .limit(5000)
                        .toList());
        Path bulk = folder.resolve("bulk." + extension);
        Path bySpark = folder.resolve("spark." + extension);

        assertThat(OutputFile.write(duck.onDuckDb(rows), bulk, zone, duck)).isEqualTo(5000);
        OutputFile.write(new Rows.OnSpark(duck.frame(rows), Optional.empty()), bySpark, zone, duck);

        assertThat(bulk)
                .usingCharset(UTF_8)
                .hasSameTextualContentAs(bySpark, UTF_8)
                .hasSameBinaryContentAs(bySpark);
    }

    @Test
    void onlyTextThatNeedsNothingIsPlain() {
        assertThat(Stream.generate(this::text)
                        .limit(20_000)
                        .filter(text -> FormulaGuard.isPlain(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length)))
                .contains("a-", "ção")
                .noneMatch(text -> FormulaGuard.needsQuotes(text)
                        || !FormulaGuard.add(text).equals(text));
    }

    @Test
    void aFailureLateInTheRowsIsNotTakenForTheirEnd() {
        Rows failing = new Rows.OnDuckDb(
                "SELECT if(range < 3000000, range, error('late')) FROM range(4000000)",
                new StructType().add("n", "bigint"));

        assertThatThrownBy(() -> OutputFile.write(failing, folder.resolve("out.csv"), duck))
                .hasMessageContaining("late");
        assertThat(folder).isEmptyDirectory();
    }

    /** Of any length up to so many bits. */
    private long number(int bits) {
        return random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits));
    }

    private Instant time() {
        long unit = LongMath.pow(10, random.nextInt(7));
        return Instant.EPOCH.plus(number(60) / unit * unit, ChronoUnit.MICROS);
    }

    private String text() {
        return random.ints(random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
    }
}
