package dev.lagoa.differential;

import dev.lagoa.testing.FunctionExamples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FunctionExamplesTest {
    @Test
    void sparksOwnExamplesGiveSparksAnswers(@TempDir Path folder) throws IOException {
        List<String> all = FunctionExamples.all().values().stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
        try (Differential both = new Differential(folder)) {
            both.stopFoldingConstants();
            List<Verdict> verdicts = IntStream.range(0, all.size())
                    .filter(i -> Differential.WHOLE || i % 20 == 0)
                    .mapToObj(i -> both.compare(all.get(i)))
                    .toList();
            new Tally("examples", verdicts).assertNoDisagreement().assertRanOnDuckDb(47, 899);
        }
    }
}
