package dev.lagoa.build.model;

import dev.lagoa.calendar.DateTable;
import dev.lagoa.calendar.layout.TimeTable;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.powerbi.ColumnRef;
import dev.lagoa.powerbi.Conventions;
import dev.lagoa.powerbi.Dax;
import dev.lagoa.powerbi.GeneratedTables;
import dev.lagoa.powerbi.Measure;
import dev.lagoa.powerbi.MeasureChecks;
import dev.lagoa.powerbi.ModelTable;
import dev.lagoa.powerbi.Relationship;
import dev.lagoa.powerbi.RelationshipChecks;
import dev.lagoa.powerbi.SemanticModel;
import dev.lagoa.powerbi.StorageMode;
import dev.lagoa.project.CalendarSection;
import dev.lagoa.project.ModelSection;
import dev.lagoa.project.RelationshipEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;

/** Puts the model together from the project's settings and its tables' schemas. It reads no rows. */
public record ModelAssembly(ModelSection section, Optional<CalendarSection> calendar) {

    public SemanticModel assemble(
            String name, StorageMode storage, Map<String, StructType> schemas, Consumer<String> warnings) {
        List<ModelTable> tables = new ArrayList<>();
        schemas.forEach((table, schema) -> tables.add(table(table, schema, warnings)));
        Language language = calendar.map(found -> found.settings().language()).orElse(Language.PT_BR);
        SemanticModel unrelated = new SemanticModel(name, language, storage, tables, List.of());
        SemanticModel model =
                withMeasures(new SemanticModel(name, language, storage, tables, relationships(unrelated)));
        RelationshipChecks.run(model);
        MeasureChecks.run(model);
        return Conventions.apply(model);
    }

    private ModelTable table(String name, StructType schema, Consumer<String> warnings) {
        ModelTable table = ModelTables.of(name, schema, warnings);
        if (calendar.isPresent() && calendar.get().table().equalsIgnoreCase(name)) {
            table = GeneratedTables.configure(
                    table, DateTable.layout(calendar.get().settings()));
        } else if (calendar.flatMap(CalendarSection::timeTable)
                .filter(name::equalsIgnoreCase)
                .isPresent()) {
            table = GeneratedTables.configure(
                    table, TimeTable.layout(calendar.orElseThrow().settings().language()));
        }
        for (ModelSection.TableEntry entry : section.tables()) {
            if (entry.name().equalsIgnoreCase(name)) {
                table = ModelTables.customize(table, entry);
            }
        }
        return table;
    }

    /** Power BI follows one relationship between two tables, so any after the first is inactive. */
    private List<Relationship> relationships(SemanticModel model) {
        List<Relationship> all = new ArrayList<>();
        for (RelationshipEntry entry : section.relationships()) {
            Relationship wanted = new Relationship(
                    resolve(model, entry.from(), entry.origin()),
                    resolve(model, entry.to(), entry.origin()),
                    true,
                    entry.origin());
            boolean active = !entry.inactive()
                    && all.stream().noneMatch(other -> other.active() && other.joinsSameTables(wanted));
            all.add(new Relationship(wanted.from(), wanted.to(), active, entry.origin()));
        }
        return all;
    }

    private static ColumnRef resolve(SemanticModel model, ColumnRef written, String origin) {
        ModelTable table = model.table(written.table()).orElseThrow();
        return new ColumnRef(
                table.name(),
                ModelTables.require(table, written.column(), origin).name());
    }

    private SemanticModel withMeasures(SemanticModel model) {
        Map<String, List<Measure>> byTable = new HashMap<>();
        for (ModelSection.MeasureEntry entry : section.measures()) {
            Measure measure = Conventions.formatted(entry.measure(), model);
            List<Measure> measures = byTable.computeIfAbsent(home(entry, model).name(), table -> new ArrayList<>());
            measures.add(measure);
            entry.forms()
                    .forEach(form -> measures.add(form.of(
                            measure,
                            date(model, measure),
                            calendar.orElseThrow().settings().fiscalYear().startMonth(),
                            model.language())));
        }
        return model.mapTables(table -> table.withMeasures(byTable.getOrDefault(table.name(), List.of())));
    }

    /** A measure's table: the given one, else the first that its DAX names, else a fact table. The calendar is last. */
    private static ModelTable home(ModelSection.MeasureEntry entry, SemanticModel model) {
        List<ModelTable> candidates = new ArrayList<>(new Dax(entry.measure().dax()).tablesIn(model));
        model.relationships()
                .forEach(
                        relationship -> model.table(relationship.from().table()).ifPresent(candidates::add));
        candidates.addAll(model.tables());
        return entry.table()
                .flatMap(model::table)
                .or(() -> candidates.stream().min(Comparator.comparing(ModelTable::isDateTable)))
                .orElseThrow(() -> entry.measure().error("INVALID_MEASURE.NO_TABLE"));
    }

    private static ColumnRef date(SemanticModel model, Measure measure) {
        // Without a relationship to the calendar, each time form would silently equal the plain measure.
        ModelTable dates = model.dateTable()
                .filter(table -> model.relationships().stream()
                        .anyMatch(relationship -> relationship.to().table().equals(table.name())))
                .orElseThrow(() -> measure.error("INVALID_MEASURE.NO_CALENDAR"));
        return new ColumnRef(dates.name(), dates.key().orElseThrow().name());
    }
}
