package dev.lagoa.powerbi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses relationships that Power BI could not follow, as far as that shows without the data. */
public final class RelationshipChecks {
    private RelationshipChecks() {}

    public static void run(SemanticModel model) {
        List<Relationship> accepted = new ArrayList<>();
        for (Relationship relationship : model.relationships()) {
            if (relationship.from().table().equals(relationship.to().table())) {
                throw relationship.error(
                        "Power BI cannot relate a table to itself. Make a second table with a query, and relate that.");
            }
            if (accepted.stream()
                    .anyMatch(other -> other.from().equals(relationship.from())
                            && other.to().equals(relationship.to()))) {
                throw relationship.error("it is declared twice. Keep one.");
            }
            ColumnType from = model.column(relationship.from()).type();
            ColumnType to = model.column(relationship.to()).type();
            if (!from.tmdl().equals(to.tmdl())) {
                throw relationship.error(relationship.from() + " is " + from.phrase() + " but " + relationship.to()
                        + " is " + to.phrase()
                        + ". Give both one type, with a cast in the table's SQL or with the source's types.");
            }
            accepted.add(relationship);
            Optional<String> ambiguity = ambiguity(accepted);
            if (ambiguity.isPresent()) {
                throw relationship.error(ambiguity.get() + ". Remove one relationship, or write (inactive) after it.");
            }
        }
    }

    /** Describes a circle, or two routes between a pair of tables, along the active relationships. */
    public static Optional<String> ambiguity(List<Relationship> relationships) {
        List<Relationship> active =
                relationships.stream().filter(Relationship::active).toList();
        return active.stream()
                .map(relationship -> relationship.from().table())
                .distinct()
                .flatMap(table -> ambiguityFrom(table, active).stream())
                .findFirst();
    }

    private static Optional<String> ambiguityFrom(String start, List<Relationship> active) {
        Map<String, String> routes = new HashMap<>(Map.of(start, start));
        Deque<String> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            String table = pending.remove();
            for (Relationship step : active) {
                if (step.from().table().equals(table)) {
                    String reached = step.to().table();
                    String route = routes.get(table) + " -> " + reached;
                    String earlier = routes.putIfAbsent(reached, route);
                    if (reached.equals(start)) {
                        return Optional.of("the relationships form a circle, " + route);
                    }
                    if (earlier != null) {
                        return Optional.of("the path is ambiguous: " + reached + " would filter " + start + " both by "
                                + earlier + " and by " + route);
                    }
                    pending.add(reached);
                }
            }
        }
        return Optional.empty();
    }
}
