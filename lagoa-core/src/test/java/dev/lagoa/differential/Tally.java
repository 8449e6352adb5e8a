package dev.lagoa.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdicts on one set of queries. They are saved under {@code target/differential}. */
record Tally(String set, List<Verdict> verdicts) {
    /** The properties that make a run take other queries than those that were counted. */
    private static final List<String> OTHER_QUERIES =
            List.of("lagoa.seed", "lagoa.kind", "lagoa.golden", "lagoa.expressions", "lagoa.subqueries");

    List<Verdict> of(Verdict.Kind kind) {
        return verdicts.stream().filter(verdict -> verdict.kind() == kind).toList();
    }

    /** Fails if DuckDB ran fewer queries than it is known to, in the slice or in the whole set. */
    void assertRanOnDuckDb(int inSlice, int inWhole) {
        boolean chosenByHand = OTHER_QUERIES.stream().anyMatch(key -> System.getProperty(key) != null);
        assertThat(of(Verdict.Kind.SAME).size() + of(Verdict.Kind.TIE).size())
                .as("queries of %s that DuckDB ran", set)
                .isGreaterThanOrEqualTo(chosenByHand ? 1 : Differential.WHOLE ? inWhole : inSlice);
    }

    /** Reports the counts, and fails on any disagreement. */
    Tally assertNoDisagreement() throws IOException {
        String summary = report();
        System.out.println(summary);
        assertThat(of(Verdict.Kind.DIFFERENT)).as(summary).isEmpty();
        return this;
    }

    /** Saves the counts, which it returns, and every verdict but plain agreement. */
    String report() throws IOException {
        Map<Verdict.Kind, Long> counts =
                verdicts.stream().collect(Collectors.groupingBy(Verdict::kind, TreeMap::new, Collectors.counting()));
        String summary = "%s: %d queries, %s".formatted(set, verdicts.size(), counts);
        Stream<String> unusual = verdicts.stream()
                .filter(verdict -> verdict.kind() != Verdict.Kind.SAME)
                .map(Verdict::toString);
        Path file = Path.of("target", "differential", set + ".txt");
        Files.createDirectories(file.getParent());
        Files.write(
                file,
                Stream.concat(Stream.of(summary), unusual)
                        .collect(joining("\n"))
                        .getBytes(UTF_8));
        return summary;
    }
}
