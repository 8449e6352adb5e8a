package dev.lagoa.project;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Lazy;
import dev.lagoa.engine.PlannedTables;
import dev.lagoa.engine.Plans;
import dev.lagoa.engine.Query;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import dev.lagoa.lakehouse.DeltaScans;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StoredTable;
import dev.lagoa.sql.SqlSession;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** Parses and resolves a project's queries before any table is written, so that a mistake in one changes nothing. */
final class ProjectQueries {
    private final Project project;
    private final Lakehouse lakehouse;
    private final Engines engines;
    private final LocalDate today;
    private final SqlSession stored;
    private final Lazy<SparkSession> planning;
    private final Map<ProjectTable, LogicalPlan> parsed = new HashMap<>();
    private final Map<String, StructType> planned = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    ProjectQueries(Project project, Lakehouse lakehouse, Engines engines, LocalDate today) {
        this.project = project;
        this.lakehouse = lakehouse;
        this.engines = engines;
        this.today = today;
        this.stored = new SqlSession(lakehouse, engines);
        this.planning = new Lazy<>(() -> PlannedTables.session(engines.spark(), this::plannedTable));
    }

    /** The project's tables that this one reads. It may read others that are in the lakehouse already. */
    List<TableGraph.Input> inputs(ProjectTable table) {
        List<TableGraph.Input> inputs = new ArrayList<>();
        if (table instanceof ProjectTable.Calendar calendar) {
            calendar.table().inputs().stream()
                    .flatMap(name -> project.table(name).stream())
                    .forEach(input -> inputs.add(new TableGraph.Input(input, table.origin())));
        } else if (table instanceof ProjectTable.Sql sql) {
            for (Plans.Reference reference : Plans.references(parse(sql))) {
                String origin = sql.origin() + ":" + reference.line();
                reference.table().flatMap(name -> input(name, origin)).ifPresent(inputs::add);
            }
        }
        return inputs;
    }

    /** Says what columns a table will have, for the queries that read it. */
    void expect(ProjectTable table, StructType columns) {
        planned.put(table.name(), columns);
    }

    /** Resolves a query whose inputs are all expected, and expects its own table. */
    Query resolve(ProjectTable.Sql table) {
        LogicalPlan plan = parse(table);
        Supplier<LogicalPlan> overStored = () -> Plans.withToday(stored.resolve(plan), today);
        try {
            Query query = readsOnlyCurrentTables(plan)
                    ? new Query(
                            engines,
                            new DeltaScans(lakehouse),
                            Plans.withToday(Plans.resolve(planning.get(), plan), today),
                            overStored)
                    : stored.query(overStored.get());
            expect(table, lakehouse.schemaAfter(table.name(), query.schema(), table.options()));
            return query;
        } catch (Exception e) {
            throw located(table, e);
        }
    }

    /** The failure, with the file and the line of the query that it points at. */
    static LagoaException located(ProjectTable.Sql table, Exception failure) {
        OptionalInt line = Plans.line(failure);
        return Failures.explain(failure).at(table.origin() + (line.isPresent() ? ":" + line.getAsInt() : ""));
    }

    private static boolean readsOnlyCurrentTables(LogicalPlan plan) {
        return Plans.references(plan).stream()
                .allMatch(reference ->
                        reference.table().isPresent() && reference.name().size() < 3 && !reference.isPast());
    }

    private Optional<TableGraph.Input> input(String name, String origin) {
        Optional<ProjectTable> table = project.table(name);
        if (table.isEmpty() && lakehouse.find(name).isEmpty()) {
            List<String> known = Stream.concat(project.tableNames().stream(), lakehouse.tableNames().stream())
                    .toList();
            throw new LagoaException(
                    "TABLE_OR_VIEW_NOT_FOUND",
                    "%s: there is no table '%s'.%s A table is a source in %s or a file in tables/."
                            .formatted(origin, name, NearNames.hint(name, known), Project.FILE));
        }
        return table.map(input -> new TableGraph.Input(input, origin));
    }

    private Optional<PlannedTables.Planned> plannedTable(String name) {
        return Optional.ofNullable(planned.get(name))
                .or(() -> lakehouse.find(name).map(StoredTable::schema))
                .map(columns -> new PlannedTables.Planned(
                        name,
                        lakehouse.locationOf(
                                project.table(name).map(ProjectTable::name).orElse(name)),
                        columns));
    }

    private LogicalPlan parse(ProjectTable.Sql table) {
        return parsed.computeIfAbsent(table, unused -> {
            try {
                LogicalPlan plan = Plans.parse(engines.spark(), table.text());
                if (Plans.isCommand(plan)) {
                    throw new LagoaException(
                            "INVALID_PROJECT",
                            "the file must hold one query, such as a SELECT. Lagoa creates the table itself.");
                }
                return plan;
            } catch (Exception e) {
                throw located(table, e);
            }
        });
    }
}
