package dev.lagoa.differential;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.lakehouse.write.Written;
import dev.lagoa.sql.SqlScript;
import dev.lagoa.sql.SqlSession;
import dev.lagoa.testing.Resources;
import dev.lagoa.util.Json;
import dev.lagoa.util.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * MERGE, UPDATE, DELETE and INSERT on DuckDB alone, with no Spark session, against Delta's own commands. Each must give the same
 * counts or error, and leave the same rows and the same words in the history.
 */
class EditsTest {
    private static final int COUNT = Integer.getInteger("lagoa.edits", Differential.WHOLE ? 70 : 2);
    private static final long SEED = Long.getLong("lagoa.seed", 1);
    private static final List<String> TABLES = List.of("flat", "parted");
    private static final List<String> METRICS = List.of(
            "numUpdatedRows",
            "numDeletedRows",
            "numTargetRowsUpdated",
            "numTargetRowsDeleted",
            "numTargetRowsInserted");

    /** The one case that DuckDB may decline here, since Delta's answer depends on how the rows lie in files. */
    private static final String LEFT_TO_DELTA = "a row that no clause applies to";

    /** A setting that Lagoa does not know leaves every write to Delta. */
    private static final EngineSettings BY_DELTA =
            new EngineSettings(EngineChoice.SPARK, Optional.empty(), Map.of("spark.sql.unknown", "true"), true);

    @TempDir
    Path folder;

    @Test
    void editsLeaveWhatDeltaLeaves() throws IOException {
        List<String> statements = new ArrayList<>();
        String[] written = Resources.text("differential/edits.sql").split("(?m)^-- whole$");
        Arrays.stream(written)
                .limit(Differential.WHOLE ? 2 : 1)
                .flatMap(part -> SqlScript.split(part).stream())
                .forEach(part -> statements.add(part.sql()));
        Stream.generate(new EditGenerator(SEED)::statement).limit(COUNT).forEach(statements::add);
        SoftAssertions softly = new SoftAssertions();
        try (Engines duckDb = new Engines(EngineSettings.of(EngineChoice.DUCKDB));
                Engines spark = new Engines(BY_DELTA)) {
            Lakehouse ours = filled("ours", duckDb);
            Lakehouse deltas = filled("deltas", duckDb);
            SqlSession onDuckDb = new SqlSession(ours);
            SqlSession onSpark = new SqlSession(Lakehouse.open(deltas.location(), spark));
            for (int i = 0; i < statements.size(); i++) {
                String table = TABLES.get(i % 2);
                String sql = statements.get(i).replace("@", table);
                String expected = outcome(sql, onSpark, spark) + "\n" + leftIn(deltas, table);
                String found = outcome(sql, onDuckDb, duckDb) + "\n" + leftIn(ours, table);
                if (!found.startsWith(LEFT_TO_DELTA)) {
                    softly.assertThat(found).as(sql).isEqualTo(expected);
                }
            }
            softly.assertThat(duckDb.bareAnalyzer())
                    .as("no session has started")
                    .isPresent();
        }
        softly.assertAll();
    }

    private Lakehouse filled(String name, Engines engines) {
        Lakehouse lakehouse = Lakehouse.open(folder.resolve(name).toString(), engines);
        for (String table : TABLES) {
            WriteOptions options =
                    WriteOptions.of(WriteMode.APPEND).partitionedBy(table.equals("flat") ? List.of() : List.of("p"));
            for (String rows : List.of(EditGenerator.rows(0, 7, 1), EditGenerator.rows(6, 12, 1))) {
                Written unused =
                        new SqlSession(lakehouse).prepare(rows).read(given -> lakehouse.write(table, given, options));
            }
        }
        return lakehouse;
    }

    private static String outcome(String sql, SqlSession session, Engines engines) {
        return WriteRun.outcome(() -> {
            try {
                return session.prepare(sql).read(rows -> rows.schema().toDDL() + engines.collect(rows));
            } catch (LagoaException failure) {
                if (failure.getMessage().contains(LEFT_TO_DELTA)) {
                    return LEFT_TO_DELTA;
                }
                throw failure;
            }
        });
    }

    /** The table's rows and what its history says of their change. It then gets its first rows back. */
    private static String leftIn(Lakehouse lakehouse, String table) throws IOException {
        StoredTable stored = lakehouse.require(table);
        List<String> left = new ArrayList<>();
        lakehouse.engines().collect(lakehouse.scan(stored)).forEach(row -> left.add(row.toString()));
        Collections.sort(left);
        Path entry = Locations.path(stored.log().folder()).resolve("%020d.json".formatted(stored.version()));
        JsonNode info = Json.parseOrMissing(Files.readAllLines(entry).get(0)).path("commitInfo");
        // Delta may rewrite files, and so commit, though no row changes.
        METRICS.stream()
                .filter(metric -> info.path("operationMetrics").path(metric).asLong() > 0)
                .forEach(metric -> left.add(info.path("operation") + " " + metric
                        + info.path("operationMetrics").path(metric)));
        lakehouse.restore(table, 1);
        return String.join("\n", left);
    }
}
