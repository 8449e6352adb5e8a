package dev.lagoa.engine.duckdb.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.lagoa.engine.duckdb.DuckSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.internal.SQLConf;

/** One of Spark's date patterns, such as {@code dd/MM/yyyy HH:mm}, whose every part DuckDB has too. */
record DatePattern(List<Part> parts) {
    /**
     * A field, or text that stands for itself.
     *
     * @param letter the field's letter, or a space for text
     * @param directive its form for DuckDB's {@code strftime} and {@code strptime}
     * @param shape matches only text that both engines read alike; empty for a field that is only written
     */
    record Part(char letter, String directive, String shape) {
        boolean isField() {
            return letter != ' ';
        }
    }

    private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*|'([^']+)'(?!')|([^A-Za-z'\\[\\]{}#])");
    private static final String TWO_DIGITS = "[0-9]{2}";
    private static final String SIXTY = "[0-5][0-9]";
    private static final Map<String, Part> FIELDS = Map.ofEntries(
            field("yyyy", "%Y", "[12][0-9]{3}"),
            // DuckDB reads later years as of the last century.
            field("yy", "%y", "([0-5][0-9]|6[0-8])"),
            field("M", "%-m", "[0-9]{1,2}"),
            field("MM", "%m", TWO_DIGITS),
            field("MMM", "%b", "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"),
            field("MMMM", "%B", ""),
            field("d", "%-d", "[0-9]{1,2}"),
            field("dd", "%d", TWO_DIGITS),
            field("D", "%-j", ""),
            field("DDD", "%j", ""),
            field("E", "%a", ""),
            field("EE", "%a", ""),
            field("EEE", "%a", ""),
            field("EEEE", "%A", ""),
            field("H", "%-H", "([01]?[0-9]|2[0-3])"),
            field("HH", "%H", "([01][0-9]|2[0-3])"),
            field("h", "%-I", ""),
            field("hh", "%I", ""),
            field("a", "%p", ""),
            field("m", "%-M", "[0-5]?[0-9]"),
            field("mm", "%M", SIXTY),
            field("s", "%-S", "[0-5]?[0-9]"),
            field("ss", "%S", SIXTY),
            field("SSS", "%g", "[0-9]{3}"),
            field("SSSSSS", "%f", "[0-9]{6}"));
    /** A pattern that is read has each field once, from the year down to the last that it needs. */
    private static final String FROM_THE_YEAR = "yMdHmsS";

    /** The pattern that is a call's second argument, if the rules know it. */
    static Optional<DatePattern> of(Call<?> call) {
        String pattern = call.constantText(1);
        if (pattern == null
                || pattern.isEmpty()
                || pattern.indexOf(0) >= 0
                || !call.inUtc()
                || SQLConf.get().legacyTimeParserPolicy().toString().equals("LEGACY")) {
            return Optional.empty();
        }
        List<Part> parts = new ArrayList<>();
        Matcher token = TOKEN.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = token.end()) {
            if (!token.region(at, pattern.length()).lookingAt()) {
                return Optional.empty();
            }
            Part part = token.group(1) != null
                    ? FIELDS.get(token.group())
                    : text(token.group(token.group(2) == null ? 3 : 2));
            if (part == null) {
                return Optional.empty();
            }
            parts.add(part);
        }
        return Optional.of(new DatePattern(List.copyOf(parts)));
    }

    /** The pattern for {@code strftime} and {@code strptime}, as SQL. */
    String directives() {
        return DuckSql.text(parts.stream().map(Part::directive).collect(joining()));
    }

    /** A regular expression of the text that both engines read alike, if there is any. */
    Optional<String> shape() {
        List<Character> letters =
                parts.stream().filter(Part::isField).map(Part::letter).toList();
        boolean fromTheYear = !letters.isEmpty()
                && letters.size() <= FROM_THE_YEAR.length()
                && letters.containsAll(Lists.charactersOf(FROM_THE_YEAR.substring(0, letters.size())));
        // Where digits meet, only fixed widths tell where a field ends.
        boolean digitsMeet = IntStream.range(1, parts.size())
                .anyMatch(i -> parts.get(i - 1).isField() && parts.get(i).isField());
        boolean widthVaries = parts.stream()
                .anyMatch(part -> part.isField() && (part.directive().contains("-") || part.letter() == 'S'));
        if (!fromTheYear
                || (digitsMeet && widthVaries)
                || parts.stream().anyMatch(part -> part.shape().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(parts.stream().map(Part::shape).collect(joining()));
    }

    /** A sign without which no text fits the pattern. */
    Optional<String> separator() {
        return parts.stream()
                .map(Part::directive)
                .filter(text -> text.matches("[/:.-]"))
                .findFirst();
    }

    private static Part text(String text) {
        String shape = text.matches("[ /:.,_TZ-]+")
                ? text.codePoints().mapToObj(CharacterClasses::re2).collect(joining())
                : "";
        return new Part(' ', text.replace("%", "%%"), shape);
    }

    private static Map.Entry<String, Part> field(String letters, String directive, String shape) {
        return Map.entry(letters, new Part(letters.charAt(0), directive, shape));
    }
}
