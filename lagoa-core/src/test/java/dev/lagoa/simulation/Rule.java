package dev.lagoa.simulation;

import dev.lagoa.simulation.Delivery.Sale;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the tables must hold, in plain collections. The source depends only on the last content that a build saw of each
 * delivery, and on neither the days of those builds nor where the files lay.
 *
 * @param derived the query's rows, for the queries that keep earlier ones
 */
record Rule(Scenario scenario, SortedMap<Integer, Delivery> seen, SortedMap<Object, List<Object>> derived) {
    static Rule empty(Scenario scenario) {
        return new Rule(scenario, new TreeMap<>(), new TreeMap<>());
    }

    /** After a build that finds these files. */
    Rule built(Collection<Delivery> files, LocalDate today) {
        SortedMap<Integer, Delivery> all = new TreeMap<>(scenario.mode() == Scenario.Mode.REPLACE ? Map.of() : seen);
        files.forEach(file -> all.put(file.day(), file));
        Rule after = new Rule(scenario, all, new TreeMap<>(derived));
        switch (scenario.query()) {
            case SNAPSHOT ->
                after.derived.put(today, List.of(today, (long) after.sales().size(), after.total()));
            case APPEND_BY_KEY -> after.sales().forEach(sale -> after.derived.putIfAbsent(sale.id(), pairOf(sale)));
            case MERGE -> after.sales().forEach(sale -> after.derived.put(sale.id(), pairOf(sale)));
            default -> {}
        }
        return after;
    }

    List<List<Object>> sourceRows() {
        return sales().stream()
                .map(sale -> Arrays.<Object>asList(sale.id(), sale.amount().stripTrailingZeros(), sale.city()))
                .toList();
    }

    List<List<Object>> queryRows() {
        return switch (scenario.query()) {
            case TOTAL -> List.of(List.of(total()));
            case APPEND, APPEND_WITH_CALENDAR ->
                sales().stream().map(Rule::pairOf).toList();
            case SNAPSHOT, APPEND_BY_KEY, MERGE -> List.copyOf(derived.values());
        };
    }

    private List<Sale> sales() {
        List<Map.Entry<Sale, Boolean>> inOrder = seen.values().stream()
                .flatMap(file -> file.sales().stream().map(sale -> Map.entry(sale, file.hasCity())))
                .sorted(Comparator.comparingLong(row -> scenario.mode() == Scenario.Mode.MERGE_BY_CURSOR
                        ? row.getKey().changed()
                        : 0))
                .toList();
        if (!scenario.merges()) {
            return inOrder.stream().map(Map.Entry::getKey).toList();
        }
        Map<Long, Sale> latest = new TreeMap<>();
        inOrder.forEach(row -> latest.merge(
                row.getKey().id(),
                row.getKey(),
                (older, newer) -> row.getValue() ? newer : newer.withCity(older.city())));
        return List.copyOf(latest.values());
    }

    private BigDecimal total() {
        return sales().stream()
                .map(Sale::amount)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .stripTrailingZeros();
    }

    private static List<Object> pairOf(Sale sale) {
        return List.of(sale.id(), sale.amount().stripTrailingZeros());
    }
}
