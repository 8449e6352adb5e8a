package dev.lagoa.build;

import static java.util.Objects.requireNonNull;

import dev.lagoa.build.tables.BuildListener;
import dev.lagoa.build.tables.BuildOptions;
import dev.lagoa.build.tables.Freshness;
import dev.lagoa.build.tables.ProjectQueries;
import dev.lagoa.build.tables.TableBuild;
import dev.lagoa.build.tables.TableOutcome;
import dev.lagoa.engine.Engines;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.Transaction;
import dev.lagoa.project.DataCheck;
import dev.lagoa.project.Project;
import dev.lagoa.project.ProjectTable;
import dev.lagoa.project.TableGraph;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Builds a project once. Changed sources are staged while Spark starts. Then every query that may run is resolved, every
 * table is staged and checked over the staged rows of its inputs, and only then is anything committed. When nothing has
 * changed, neither engine starts.
 */
public final class Build {
    private final Project project;
    private final TableBuild.Context context;
    private final Map<ProjectTable, TableBuild> builds = new LinkedHashMap<>();
    private final Map<ProjectTable, List<TableGraph.Input>> inputs = new HashMap<>();
    private final Map<ProjectTable, Boolean> changing = new HashMap<>();

    public Build(Project project, Lakehouse lakehouse, Engines engines, BuildOptions options, BuildListener listener) {
        this.project = project;
        Transaction transaction = new Transaction(lakehouse);
        this.context = new TableBuild.Context(
                project,
                transaction,
                options,
                listener,
                new ProjectQueries(project, transaction, engines, options.today()),
                new Freshness(transaction, engines.settings(), options));
    }

    /**
     * Each of the project's tables, after those that it needs, with the names of all that its query and checks read. It
     * starts Spark only to parse SQL that has changed since it was built.
     */
    public Map<String, List<String>> graph() {
        Map<String, List<String>> graph = new LinkedHashMap<>();
        for (ProjectTable table : TableGraph.order(project.tables(), this::inputsOf)) {
            graph.put(
                    table.name(),
                    readsOf(table).stream()
                            .map(ProjectQueries.Read::table)
                            .distinct()
                            .toList());
        }
        return graph;
    }

    /** The tables that a build might write now, and why. It reads the source files through, and writes nothing. */
    public Map<String, String> pending() {
        Map<String, String> pending = new LinkedHashMap<>();
        for (ProjectTable table : TableGraph.order(project.tables(), this::inputsOf)) {
            context.freshness()
                    .reason(table)
                    .or(() -> inputsOf(table).stream()
                            .map(input -> input.table().name())
                            .filter(pending::containsKey)
                            .findFirst()
                            .map(input -> input + " would change"))
                    .ifPresent(reason -> pending.put(table.name(), reason));
        }
        return pending;
    }

    /**
     * Builds the tables and then the model.
     *
     * @throws LagoaException for a mistake in the project's queries or checks, or when the engines are cancelled
     */
    public BuildReport run() {
        context.lakehouse().finishCommits();
        List<ProjectTable> selected =
                new TableSelection(project, this::inputsOf).of(context.options().select());
        selected.forEach(table -> builds.put(table, new TableBuild(table, context)));
        if (selected.stream().anyMatch(table -> hasSql(table) && isResolved(table))) {
            context.engines().warmUpSpark();
        }
        try {
            selected.stream().filter(Build::readsNoTable).map(this::buildOf).forEach(TableBuild::stageEarly);
            List<ProjectTable> order = TableGraph.order(selected, this::inputsOf).stream()
                    .filter(builds::containsKey)
                    .toList();
            order.forEach(this::plan);
            order.forEach(this::prepare);
            List<TableBuild> tables = order.stream().map(this::buildOf).toList();
            if (context.options().dryRun()) {
                return new BuildReport(
                        tables.stream()
                                .map(table -> table.outcome().orElseThrow())
                                .toList(),
                        Optional.empty(),
                        Optional.empty());
            }
            return new BuildCommit(context, tables, table -> inputWhose(table, TableOutcome::blocksReaders)).run();
        } finally {
            builds.values().forEach(TableBuild::close);
        }
    }

    private static boolean hasSql(ProjectTable table) {
        return table instanceof ProjectTable.Sql
                || table.section().checks().stream().anyMatch(DataCheck.NoRowsFrom.class::isInstance);
    }

    private static boolean readsNoTable(ProjectTable table) {
        return table instanceof ProjectTable.Source
                || (table instanceof ProjectTable.Calendar calendar
                        && calendar.table().inputs().isEmpty());
    }

    private boolean isResolved(ProjectTable table) {
        return context.options().dryRun() || mayChange(table);
    }

    /** Whether it, or anything before it, has changed. Whether it is written is decided once its inputs are. */
    private boolean mayChange(ProjectTable table) {
        Boolean known = changing.putIfAbsent(table, false);
        if (known != null) {
            return known;
        }
        boolean changes = builds.containsKey(table)
                && (context.freshness().reason(table).isPresent()
                        || inputsOf(table).stream().anyMatch(input -> mayChange(input.table())));
        changing.put(table, changes);
        return changes;
    }

    private void plan(ProjectTable table) {
        if (isSettled(table) || !isResolved(table)) {
            return;
        }
        for (TableGraph.Input input : inputsOf(table)) {
            if (!builds.containsKey(input.table())
                    && context.freshness().head(input.table()).isEmpty()) {
                throw new LagoaException(
                        "TABLE_OR_VIEW_NOT_FOUND",
                        "%s: table '%s' is not built yet. Select +%s to build it too."
                                .formatted(input.origin(), input.table().name(), table.name()));
            }
        }
        buildOf(table).plan();
    }

    private void prepare(ProjectTable table) {
        if (isSettled(table)) {
            return;
        }
        if (context.options().dryRun()) {
            buildOf(table).describe(inputWhose(table, outcome -> outcome.status() == TableOutcome.Status.PLANNED));
        } else if (mayChange(table)) {
            buildOf(table).prepare();
        } else {
            buildOf(table).leaveUnchanged();
        }
    }

    /** Whether the table has failed, or must be skipped because one that it needs was not built. */
    private boolean isSettled(ProjectTable table) {
        if (buildOf(table).outcome().isEmpty()) {
            inputWhose(table, TableOutcome::blocksReaders)
                    .ifPresent(input -> buildOf(table).skip(input + " was not built"));
        }
        return buildOf(table).outcome().isPresent();
    }

    private Optional<String> inputWhose(ProjectTable table, Predicate<TableOutcome> wanted) {
        return inputsOf(table).stream()
                .flatMap(input -> Stream.ofNullable(builds.get(input.table())))
                .flatMap(build -> build.outcome().stream())
                .filter(wanted)
                .map(TableOutcome::name)
                .findFirst();
    }

    /** The project's tables that this one needs. It may read others that are in the lakehouse already. */
    private List<TableGraph.Input> inputsOf(ProjectTable table) {
        return inputs.computeIfAbsent(
                table,
                unused -> readsOf(table).stream()
                        .flatMap(read ->
                                project
                                        .table(read.table())
                                        .map(input -> new TableGraph.Input(input, read.origin()))
                                        .stream())
                        .toList());
    }

    private List<ProjectQueries.Read> readsOf(ProjectTable table) {
        ProjectQueries queries = context.queries();
        return context.freshness()
                .recordedInputs(table)
                .map(names -> names.stream().map(name -> new ProjectQueries.Read(name, table.origin())))
                .orElseGet(() -> Stream.concat(queries.reads(table).stream(), queries.checkReads(table).stream()))
                .toList();
    }

    private TableBuild buildOf(ProjectTable table) {
        return requireNonNull(builds.get(table));
    }
}
