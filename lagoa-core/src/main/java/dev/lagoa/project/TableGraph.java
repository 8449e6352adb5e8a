package dev.lagoa.project;

import static java.util.stream.Collectors.joining;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Orders a project's tables so that each comes after those it reads. */
public final class TableGraph {
    /** A table that another reads, and the file and line that say so. */
    public record Input(ProjectTable table, String origin) {}

    private final Function<ProjectTable, List<Input>> inputs;
    private final Set<ProjectTable> ordered = new LinkedHashSet<>();
    private final List<ProjectTable> path = new ArrayList<>();

    private TableGraph(Function<ProjectTable, List<Input>> inputs) {
        this.inputs = inputs;
    }

    public static List<ProjectTable> order(List<ProjectTable> tables, Function<ProjectTable, List<Input>> inputs) {
        TableGraph graph = new TableGraph(inputs);
        tables.forEach(graph::visit);
        return List.copyOf(graph.ordered);
    }

    private void visit(ProjectTable table) {
        if (ordered.contains(table)) {
            return;
        }
        path.add(table);
        for (Input input : inputs.apply(table)) {
            if (path.contains(input.table())) {
                throw cycle(input);
            }
            visit(input.table());
        }
        path.remove(path.size() - 1);
        ordered.add(table);
    }

    private LagoaException cycle(Input closing) {
        List<ProjectTable> cycle = path.subList(path.indexOf(closing.table()), path.size());
        String remedy = cycle.stream().anyMatch(ProjectTable.Calendar.class::isInstance)
                ? "PART.CYCLE_WITH_CALENDAR"
                : "PART.CYCLE_OF_QUERIES";
        String names = cycle.stream().map(ProjectTable::name).collect(joining(" -> "));
        return LagoaException.of(
                "CYCLE", closing.origin(), names, closing.table().name(), Message.of(remedy));
    }
}
