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
    List<Verdict> of(Verdict.Kind kind) {
        return verdicts.stream().filter(verdict -> verdict.kind() == kind).toList();
    }

    long ranOnDuckDb() {
        return (long) of(Verdict.Kind.SAME).size()
                + of(Verdict.Kind.FREE_CHOICE).size();
    }

    /** Reports the counts, and fails on any disagreement. */
    Tally assertNoDisagreement() throws IOException {
        Map<Verdict.Kind, Long> counts =
                verdicts.stream().collect(Collectors.groupingBy(Verdict::kind, TreeMap::new, Collectors.counting()));
        String summary = "%s: %d queries, %s".formatted(set, verdicts.size(), counts);
        System.out.println(summary);
        Stream<String> unusual = verdicts.stream()
                .filter(verdict -> verdict.kind() != Verdict.Kind.SAME)
                .map(Verdict::toString);
        Path file = Files.createDirectories(Path.of("target", "differential")).resolve(set + ".txt");
        Files.write(
                file,
                Stream.concat(Stream.of(summary), unusual)
                        .collect(joining("\n"))
                        .getBytes(UTF_8));
        assertThat(of(Verdict.Kind.DIFFERENT)).as(summary).isEmpty();
        return this;
    }
}
