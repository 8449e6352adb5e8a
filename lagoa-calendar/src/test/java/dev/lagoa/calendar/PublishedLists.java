package dev.lagoa.calendar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** The reference lists that lie beside the checkout. Without them a test skips, except under CI. */
final class PublishedLists {
    private PublishedLists() {}

    /** A list's lines, header included. */
    static List<String> lines(String name) throws IOException {
        Path file = Path.of(System.getProperty("lagoa.checkout"))
                .resolveSibling("shared/data/calendar")
                .resolve(name);
        Assumptions.assumeTrue(Files.exists(file) || "true".equals(System.getenv("CI")), file + " is absent");
        return Files.readAllLines(file);
    }

    static List<String[]> rows(String name) throws IOException {
        return lines(name).stream().skip(1).map(line -> line.split(",", -1)).toList();
    }
}
