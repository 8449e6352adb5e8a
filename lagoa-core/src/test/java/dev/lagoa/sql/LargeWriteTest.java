package dev.lagoa.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.testing.TestEngines;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeWriteTest {
    @Test
    void threadsThatWriteAFileEachLoseNoRowAndASummaryIsStillOneFile(@TempDir Path folder) {
        Engines engines = TestEngines.duckDb();
        Lakehouse lakehouse = Lakehouse.open(folder.toString(), engines);
        SqlSession session = new SqlSession(lakehouse);
        long rows = 4_000_000L * Runtime.getRuntime().availableProcessors();
        session.prepare("CREATE TABLE numbers AS SELECT id %% 1000 AS n FROM range(%s)".formatted(rows))
                .read(Rows::engine);
        session.prepare("CREATE TABLE copy AS SELECT n FROM numbers").read(Rows::engine);
        session.prepare("CREATE TABLE counts AS SELECT n, count(*) + 0 AS rows FROM copy GROUP BY n")
                .read(Rows::engine);

        assertThat(lakehouse.require("copy").rowCount()).hasValue(rows);
        assertThat(session.prepare("SELECT DISTINCT rows FROM counts").read(engines::collect))
                .containsExactly(List.of(rows / 1000));
        assertThat(lakehouse.require("counts").fileCount()).isOne();
        long optimized = lakehouse.optimize("copy").version();
        assertThat(lakehouse.optimize("copy").version()).isEqualTo(optimized);
    }
}
