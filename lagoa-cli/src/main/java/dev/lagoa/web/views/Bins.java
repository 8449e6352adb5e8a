package dev.lagoa.web.views;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Divides a histogram's range into bins at round numbers, or at whole hours, days, weeks, months or years. */
final class Bins {
    /** The start of a bin, as a label and as SQL. It is {@code alone} if the bin can hold only that one value. */
    record Edge(String label, String sql, boolean alone) {}

    private record Step(ChronoUnit unit, int size) {}

    private static final int MOST = 32;
    private static final int MAX_DIGITS = 38;
    private static final List<Step> STEPS = List.of(
            new Step(ChronoUnit.MINUTES, 1),
            new Step(ChronoUnit.MINUTES, 10),
            new Step(ChronoUnit.HOURS, 1),
            new Step(ChronoUnit.HOURS, 6),
            new Step(ChronoUnit.DAYS, 1),
            new Step(ChronoUnit.WEEKS, 1),
            new Step(ChronoUnit.MONTHS, 1),
            new Step(ChronoUnit.MONTHS, 3),
            new Step(ChronoUnit.YEARS, 1),
            new Step(ChronoUnit.YEARS, 10),
            new Step(ChronoUnit.YEARS, 100),
            new Step(ChronoUnit.YEARS, 500));

    private Bins() {}

    /** The first is at or below {@code min} and the last above {@code max}. Values with no such scale get none. */
    static List<Edge> edges(@Nullable Object min, @Nullable Object max) {
        if (min instanceof Number low && max instanceof Number high) {
            return numbers(low, high);
        }
        if (min instanceof LocalDate low && max instanceof LocalDate high) {
            return times(low.atStartOfDay(), high.atStartOfDay(), "DATE");
        }
        if (min instanceof Instant low && max instanceof Instant high) {
            return times(
                    LocalDateTime.ofInstant(low, ZoneOffset.UTC),
                    LocalDateTime.ofInstant(high, ZoneOffset.UTC),
                    "TIMESTAMP");
        }
        return min instanceof LocalDateTime low && max instanceof LocalDateTime high
                ? times(low, high, "TIMESTAMP")
                : List.of();
    }

    private static List<Edge> numbers(Number min, Number max) {
        BigDecimal low = new BigDecimal(min.toString());
        BigDecimal high = new BigDecimal(max.toString());
        boolean floats = min instanceof Double || min instanceof Float;
        BigDecimal step = roundStep(high.subtract(low).divide(BigDecimal.valueOf(MOST - 2), MathContext.DECIMAL64));
        BigDecimal finest = floats ? BigDecimal.ZERO : BigDecimal.ONE.movePointLeft(low.scale());
        step = step.max(finest);
        List<Edge> edges = new ArrayList<>();
        BigDecimal first = low.divide(step, 0, RoundingMode.FLOOR).multiply(step);
        for (BigDecimal edge = first; edge.subtract(step).compareTo(high) <= 0; edge = edge.add(step)) {
            BigDecimal round = edge.stripTrailingZeros();
            String text =
                    round.toPlainString().length() > MAX_DIGITS && floats ? round.toString() : round.toPlainString();
            edges.add(new Edge(
                    text,
                    floats ? "CAST('%s' AS %s)".formatted(text, min instanceof Float ? "FLOAT" : "DOUBLE") : text,
                    step.compareTo(finest) == 0));
        }
        return edges;
    }

    /** The smallest step of 1, 2 or 5 times a power of ten that is at least this large. */
    private static BigDecimal roundStep(BigDecimal least) {
        BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen(least.precision() - least.scale() - 1);
        return IntStream.of(1, 2, 5, 10)
                .mapToObj(factor -> power.multiply(BigDecimal.valueOf(factor)))
                .filter(step -> step.compareTo(least) >= 0)
                .findFirst()
                .orElseThrow();
    }

    private static List<Edge> times(LocalDateTime low, LocalDateTime high, String type) {
        // The engines write years outside these in different ways.
        if (low.getYear() < 1 || high.getYear() > 9999) {
            return List.of();
        }
        Step step = STEPS.stream()
                .filter(candidate -> !type.equals("DATE") || candidate.unit().isDateBased())
                .filter(candidate -> candidate.unit().between(low, high) / candidate.size() < MOST - 1)
                .findFirst()
                .orElseThrow();
        List<Edge> edges = new ArrayList<>();
        LocalDateTime edge = floor(low, step);
        edges.add(edge(edge, step, type));
        while (!edge.isAfter(high)) {
            edge = edge.plus(step.size(), step.unit());
            edges.add(edge(edge, step, type));
        }
        return edges;
    }

    private static LocalDateTime floor(LocalDateTime time, Step step) {
        LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        return switch (step.unit()) {
            case YEARS -> day.withDayOfYear(1).minusYears(time.getYear() % step.size());
            case MONTHS -> day.withDayOfMonth(1).minusMonths((time.getMonthValue() - 1) % step.size());
            case WEEKS -> day.with(DayOfWeek.MONDAY);
            default -> day.plus(step.unit().between(day, time) / step.size() * step.size(), step.unit());
        };
    }

    private static Edge edge(LocalDateTime time, Step step, String type) {
        boolean wholeDay = step.unit().isDateBased();
        String label = time.toLocalDate() + (wholeDay ? "" : " " + time.toLocalTime());
        return new Edge(
                label,
                type + " '" + label + (wholeDay ? "'" : ":00'"),
                type.equals("DATE") && step.unit() == ChronoUnit.DAYS);
    }
}
