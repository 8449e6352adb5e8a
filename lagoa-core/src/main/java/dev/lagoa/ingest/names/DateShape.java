package dev.lagoa.ingest.names;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * One way in which a file's name may hold a date.
 *
 * @param readings what its groups may stand for, the likeliest first
 * @param prefersNearest whether the reading that puts the dates closest together is the likeliest
 */
record DateShape(Pattern pattern, List<String> readings, boolean prefersNearest) {
    private static final String YEAR = "((?:19|20)\\d\\d)";
    private static final String SMALL = "(\\d\\d?)";
    private static final String TWO = "(\\d\\d)";
    private static final String MONTH = "#(\\d\\d)";
    private static final String GAP = "[-_., /]*(?:de[-_ ])?";
    private static final String TIME = "(?=(?:\\d{4}|\\d{6}|\\d{9})?(?!\\d))";
    private static final int MOST_YEARS_APART = 15;

    /** Whole dates, which nothing else looks like. */
    static final List<DateShape> CERTAIN = List.of(
            of(separated(YEAR, SMALL, SMALL), "ymd"),
            of(separated(SMALL, SMALL, YEAR), "dmy", "mdy"),
            new DateShape(
                    Pattern.compile("(?<![#\\d])" + YEAR + "(0[1-9]|1[0-2])([0-3]\\d)" + TIME), List.of("ymd"), false),
            new DateShape(
                    Pattern.compile("(?<![#\\d])([0-3]\\d)([0-3]\\d)" + YEAR + TIME), List.of("dmy", "mdy"), false),
            of(SMALL + GAP + MONTH + GAP + YEAR, "dmy"),
            of(YEAR + GAP + MONTH + GAP + SMALL, "ymd"),
            of(MONTH + "[-_. ]*" + SMALL + "[-_., ]+" + YEAR, "mdy"));

    /** These are dates only if every name of a series has one of them. */
    static final List<DateShape> MONTHS = List.of(
            of(YEAR + "\\D*" + MONTH, "ym"),
            of(MONTH + "\\D*" + YEAR, "my"),
            of(YEAR + "[-_./ ]" + SMALL, "ym"),
            of(SMALL + "[-_. ]" + YEAR, "my"),
            of(YEAR + TWO, "ym"),
            of(TWO + YEAR, "my"));

    /** And these only if every name has the same one. */
    static final List<DateShape> WITH_SHORT_YEAR = List.of(
            nearest(separated(SMALL, SMALL, TWO), "dmy", "mdy", "ymd"),
            nearest(TWO + TWO + TWO, "dmy", "mdy", "ymd"),
            of(SMALL + GAP + MONTH + GAP + TWO, "dmy"),
            of(MONTH + GAP + TWO, "my"));

    static final List<DateShape> WITHOUT_YEAR = List.of(
            of(SMALL + GAP + MONTH, "dm"),
            of(MONTH, "m"),
            nearest(TWO + "[-_.]" + TWO, "dm", "md"),
            nearest(TWO + TWO, "md", "dm"));

    /** A date, with 0 for any part that the name leaves out, and the name's other numbers: those after it first. */
    record Found(int year, int month, int day, List<BigInteger> numbers) {
        /** Near enough to compare distances. */
        int days() {
            return (year * 12 + month) * 31 + day;
        }

        boolean isValid(String reading) {
            return month >= 1 && month <= 12 && day <= 31 && (day >= 1 || !reading.contains("d"));
        }
    }

    /** Where the text's date starts, if some reading makes one of it. */
    Optional<Integer> startIn(String text) {
        return match(text).map(MatchResult::start);
    }

    /** The date of every text under one reading, the given order if that suits them all; empty if none does. */
    Optional<List<Found>> readAll(List<String> texts, String dateOrder) {
        List<Optional<MatchResult>> matches = texts.stream().map(this::match).toList();
        if (!matches.stream().allMatch(Optional::isPresent)) {
            return Optional.empty();
        }
        Map<String, List<Found>> valid = new LinkedHashMap<>();
        for (String reading : readings) {
            List<Found> dates = IntStream.range(0, texts.size())
                    .mapToObj(i -> read(texts.get(i), matches.get(i).orElseThrow(), reading))
                    .toList();
            if (dates.stream().allMatch(date -> date.isValid(reading))
                    && (!prefersNearest || spanOf(dates) <= MOST_YEARS_APART * 12 * 31)) {
                valid.put(reading, dates);
            }
        }
        if (valid.containsKey(dateOrder)) {
            return Optional.of(valid.get(dateOrder));
        }
        if (valid.containsKey("dmy")) {
            valid.remove("mdy");
        }
        return valid.values().stream().min(Comparator.comparingInt(dates -> prefersNearest ? spanOf(dates) : 0));
    }

    private Optional<MatchResult> match(String text) {
        return pattern.matcher(text)
                .results()
                .filter(match -> readings.stream()
                        .anyMatch(reading -> read(text, match, reading).isValid(reading)))
                .findFirst();
    }

    private static Found read(String text, MatchResult match, String reading) {
        List<String> parts = IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(StringUtils::isNumeric)
                .toList();
        ToIntFunction<Character> part =
                letter -> reading.indexOf(letter) < 0 ? 0 : Integer.parseInt(parts.get(reading.indexOf(letter)));
        int year = part.applyAsInt('y');
        return new Found(
                reading.contains("y") && year < 100 ? 2000 + year : year,
                part.applyAsInt('m'),
                part.applyAsInt('d'),
                FileName.numbersIn(text.substring(match.end()) + " " + text.substring(0, match.start())));
    }

    private static int spanOf(List<Found> dates) {
        IntSummaryStatistics days = dates.stream().mapToInt(Found::days).summaryStatistics();
        return days.getMax() - days.getMin();
    }

    private static String separated(String first, String second, String third) {
        return first + "(?<separator>[-_./ ])" + second + "\\k<separator>" + third;
    }

    private static DateShape of(String regex, String... readings) {
        return new DateShape(bounded(regex), List.of(readings), false);
    }

    private static DateShape nearest(String regex, String... readings) {
        return new DateShape(bounded(regex), List.of(readings), true);
    }

    private static Pattern bounded(String regex) {
        return Pattern.compile((regex.startsWith("#") ? "" : "(?<![#\\d])") + regex + "(?!\\d)");
    }
}
