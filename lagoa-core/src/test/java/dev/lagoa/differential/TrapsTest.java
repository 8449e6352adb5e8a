package dev.lagoa.differential;

import dev.lagoa.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrapsTest {
    @Test
    void queriesAimedAtTheDifferencesGiveSparksAnswers(@TempDir Path folder) throws IOException {
        String traps = Files.readString(Prerequisites.shared("data/sql/traps.sql"));
        try (Differential both = new Differential(folder)) {
            new Tally("traps", both.compareAll(traps)).assertNoDisagreement().assertRanOnDuckDb(127, 127);
            if (Differential.WHOLE) {
                new Tally("traps-no-ansi", both.compareAll("SET spark.sql.ansi.enabled = false;" + traps))
                        .assertNoDisagreement()
                        .assertRanOnDuckDb(127, 127);
            }
        }
    }
}
