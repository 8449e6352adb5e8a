package dev.lagoa.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files that public bodies published, against contents that were worked out apart from our reader. */
class RealFilesTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void publishedFilesNeedNoOptions(EngineChoice engine) throws IOException {
        Path folder = Prerequisites.shared("data/files");
        JsonNode files = JSON.readTree(folder.resolve("expected.json").toFile()).get("files");
        assertThat(files).isNotEmpty();
        for (Map.Entry<String, JsonNode> file : files.properties()) {
            Loaded loaded = Loaded.read(folder.resolve(file.getKey()), TestEngines.of(engine));
            JsonNode expected = file.getValue();
            assertThat(loaded.engine()).isEqualTo(engine.name().toLowerCase(Locale.ROOT));
            assertThat(loaded.rows())
                    .as(file.getKey())
                    .hasSize(expected.get("rows").asInt());
            assertThat(loaded.headers()).isEqualTo(expected.get("columns").findValuesAsText("name"));
            expected.get("columns").forEach(column -> checkColumn(loaded, column));
            expected.get("checks").forEach(check -> checkValues(loaded, check));
        }
    }

    private static void checkColumn(Loaded loaded, JsonNode column) {
        String name = column.get("name").asText();
        String type = switch (column.get("type").asText()) {
            case "integer" -> "bigint";
            case "decimal" -> "decimal(18," + column.get("scale") + ")";
            default -> column.get("type").asText();
        };
        assertThat(typeOf(loaded, name).simpleString()).as(name).isEqualTo(type);
        assertThat(loaded.column(name))
                .as(name)
                .filteredOn(Objects::isNull)
                .hasSize(column.get("nulls").asInt());
    }

    private static void checkValues(Loaded loaded, JsonNode check) {
        String name = check.get("column").asText();
        List<String> values = loaded.column(name).stream()
                .filter(Objects::nonNull)
                .map(value -> SparkValues.text(value, typeOf(loaded, name)))
                .sorted()
                .toList();
        if (check.has("sum")) {
            assertThat(values.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add))
                    .as(name)
                    .isEqualTo(check.get("sum").asText());
        } else {
            assertThat(values)
                    .as(name)
                    .startsWith(check.get("min").asText())
                    .endsWith(check.get("max").asText());
        }
    }

    private static DataType typeOf(Loaded loaded, String header) {
        return loaded.schema().fields()[loaded.headers().indexOf(header)].dataType();
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SPARK"})
    void csvSpectrumAsText(EngineChoice engine) throws IOException {
        Path folder = Prerequisites.shared("data/files/csv-spectrum");
        try (Stream<Path> listed = Files.list(folder.resolve("csvs"))) {
            List<Path> files = listed.toList();
            assertThat(files).isNotEmpty();
            for (Path file : files) {
                Loaded loaded =
                        Loaded.read(file, ReadOptions.DEFAULTS.with("all_text", "true"), TestEngines.of(engine));
                String name = file.getFileName().toString().replace(".csv", ".json");
                JsonNode expected =
                        JSON.readTree(folder.resolve("json").resolve(name).toFile());
                assertThat(loaded.headers()).hasSize(expected.get(0).size());
                for (String header : loaded.headers()) {
                    assertThat(loaded.column(header)).as(name).isEqualTo(expected.findValuesAsText(header));
                }
            }
        }
    }
}
