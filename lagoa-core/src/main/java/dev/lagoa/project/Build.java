package dev.lagoa.project;

import static java.util.Objects.requireNonNull;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.Rows;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StagedWrite;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Builds a project once. Sources are staged while Spark starts, then every query is resolved, and only then is anything
 * committed: a mistake in the project changes no table. A table that fails on its data stops only those that read it.
 */
public final class Build {
    private final Project project;
    private final Lakehouse lakehouse;
    private final Engines engines;
    private final LocalDate today;
    private final Consumer<String> progress;
    private final ProjectQueries queries;
    private final Map<ProjectTable, StagedWrite> staged = new HashMap<>();
    private final Map<ProjectTable, Query> resolved = new HashMap<>();
    private final Map<ProjectTable, Duration> times = new HashMap<>();
    private final Map<ProjectTable, TableOutcome> outcomes = new HashMap<>();

    /** {@code progress} is told each step and any note, a line at a time. */
    public Build(Project project, Lakehouse lakehouse, Engines engines, LocalDate today, Consumer<String> progress) {
        this.project = project;
        this.lakehouse = lakehouse;
        this.engines = engines;
        this.today = today;
        this.progress = progress;
        this.queries = new ProjectQueries(project, lakehouse, engines, today);
    }

    /**
     * Builds the tables and then the model.
     *
     * @throws LagoaException for a mistake in the project's queries
     */
    public BuildReport run() {
        if (project.tables().stream().anyMatch(ProjectTable.Sql.class::isInstance)) {
            engines.warmUpSpark();
        }
        try {
            project.tables().stream().filter(Build::readsNoTable).forEach(table -> attempt(table, () -> stage(table)));
            List<ProjectTable> order = TableGraph.order(project.tables(), queries::inputs);
            order.forEach(this::plan);
            order.forEach(this::write);
            return withModel(order.stream().map(outcomes::get).toList());
        } finally {
            staged.values().forEach(StagedWrite::close);
        }
    }

    private static boolean readsNoTable(ProjectTable table) {
        return table instanceof ProjectTable.Source
                || (table instanceof ProjectTable.Calendar calendar
                        && calendar.table().inputs().isEmpty());
    }

    private void plan(ProjectTable table) {
        if (isSettled(table)) {
            return;
        }
        if (table instanceof ProjectTable.Sql sql) {
            resolved.put(table, queries.resolve(sql));
        } else if (table instanceof ProjectTable.Calendar calendar) {
            queries.expect(table, calendar.table().columns());
        } else {
            queries.expect(table, stage(table).schema());
        }
    }

    private void write(ProjectTable table) {
        if (!isSettled(table)) {
            attempt(table, () -> stage(table).commit())
                    .ifPresent(
                            written -> outcomes.put(table, TableOutcome.built(table.name(), written, timeOf(table))));
        }
    }

    /** Whether the table has failed, or must be skipped because one that it reads was not built. */
    private boolean isSettled(ProjectTable table) {
        boolean blocked = queries.inputs(table).stream()
                .map(input -> outcomes.get(input.table()))
                .anyMatch(outcome -> outcome != null && outcome.status() != TableOutcome.Status.BUILT);
        if (blocked) {
            outcomes.put(table, TableOutcome.skipped(table.name()));
        }
        return outcomes.containsKey(table);
    }

    private StagedWrite stage(ProjectTable table) {
        return staged.computeIfAbsent(table, unused -> {
            progress.accept("Building " + table.name());
            Function<Rows, StagedWrite> write = rows -> lakehouse.stage(table.name(), rows, table.options());
            if (table instanceof ProjectTable.Source source) {
                return SourceLoad.stage(
                        table.name(),
                        source.files(),
                        table.options(),
                        lakehouse,
                        engines,
                        note -> progress.accept("  " + note));
            }
            if (table instanceof ProjectTable.Calendar calendar) {
                return write.apply(calendar.table().rows(today, lakehouse, engines));
            }
            return requireNonNull(resolved.get(table)).run(rows -> {
                if (rows instanceof Rows.OnSpark spark && !engines.prefersSpark()) {
                    progress.accept("  Spark runs it, since DuckDB cannot: " + spark.reason());
                }
                return write.apply(rows);
            });
        });
    }

    private <T> Optional<T> attempt(ProjectTable table, Supplier<T> step) {
        long start = System.nanoTime();
        try {
            try {
                return Optional.of(step.get());
            } finally {
                times.merge(table, Duration.ofNanos(System.nanoTime() - start), Duration::plus);
            }
        } catch (Exception e) {
            LagoaException failure =
                    table instanceof ProjectTable.Sql sql ? ProjectQueries.located(sql, e) : Failures.explain(e);
            outcomes.put(table, TableOutcome.failed(table.name(), failure, timeOf(table)));
            return Optional.empty();
        }
    }

    private Duration timeOf(ProjectTable table) {
        return times.getOrDefault(table, Duration.ZERO);
    }

    private BuildReport withModel(List<TableOutcome> tables) {
        if (tables.stream().anyMatch(table -> table.failure().isPresent())) {
            return new BuildReport(tables, Optional.empty(), Optional.empty());
        }
        try {
            Path model = ModelStep.run(
                    project.name(),
                    project.folder(),
                    project.model(),
                    project.calendar(),
                    project.tableNames(),
                    lakehouse,
                    engines,
                    warning -> progress.accept("Warning: " + warning));
            return new BuildReport(tables, Optional.of(model), Optional.empty());
        } catch (Exception e) {
            return new BuildReport(tables, Optional.empty(), Optional.of(Failures.explain(e)));
        }
    }
}
