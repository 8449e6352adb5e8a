package dev.lagoa.build.model;

import dev.lagoa.engine.Engines;
import dev.lagoa.error.NearNames;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.LakehouseView;
import dev.lagoa.powerbi.Advice;
import dev.lagoa.powerbi.SemanticModel;
import dev.lagoa.powerbi.StorageMode;
import dev.lagoa.powerbi.tmdl.PowerBiProject;
import dev.lagoa.project.CalendarSection;
import dev.lagoa.project.ModelSection;
import dev.lagoa.project.RelationshipEntry;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** The last step of a build: from the stored tables to a Power BI project. */
public final class ModelStep {
    private ModelStep() {}

    /** Refuses a model that names a table which the project does not make. It needs nothing built. */
    public static void validate(ModelSection section, List<String> projectTables) {
        tables(section, projectTables);
    }

    /** Writes {@code powerbi/} and returns its {@code .pbip} file. */
    public static Path write(SemanticModel model, Path projectDir, Lakehouse lakehouse, Consumer<String> warnings) {
        if (model.storage() instanceof StorageMode.DirectLake lake
                && List.of(lake.workspace(), lake.lakehouse()).contains(StorageMode.DirectLake.UNSET)) {
            warnings.accept(
                    "The Direct Lake model points at no lakehouse yet. Set workspace_id and lakehouse_id under model in lagoa.yaml.");
        } else if (model.storage() instanceof StorageMode.Import
                && lakehouse.localPath().isEmpty()) {
            warnings.accept("An import model reads a folder, and this lakehouse is at " + lakehouse
                    + ". Use 'mode: direct_lake', or point the model's folder parameter at a copy.");
        }
        return PowerBiProject.write(model, projectDir.resolve("powerbi"), warnings);
    }

    /** The model of the tables' columns, whose rows it does not look at. */
    public static SemanticModel assemble(
            String projectName,
            Optional<ModelSection> declared,
            Optional<CalendarSection> calendar,
            List<String> projectTables,
            LakehouseView stored,
            Consumer<String> warnings) {
        ModelSection section = declared.orElse(ModelSection.DEFAULT);
        Lakehouse lakehouse = stored.lakehouse();
        Map<String, StructType> schemas = new LinkedHashMap<>();
        for (String name : tables(section, projectTables)) {
            schemas.put(lakehouse.spellingOf(name), stored.schemaOf(name));
        }
        StorageMode storage = section.directLake().isPresent()
                ? section.directLake().get()
                : new StorageMode.Import(lakehouse
                        .localPath()
                        .map(folder -> folder.resolve("Tables")
                                .toAbsolutePath()
                                .normalize()
                                .toString())
                        .orElse(lakehouse.tablesLocation()));
        return new ModelAssembly(section, calendar).assemble(projectName, storage, schemas, warnings);
    }

    /** The model, checked against the data and written nowhere. */
    public static SemanticModel check(
            String projectName,
            Optional<ModelSection> declared,
            Optional<CalendarSection> calendar,
            List<String> projectTables,
            LakehouseView stored,
            Engines engines,
            Consumer<String> warnings) {
        ModelSection section = declared.orElse(ModelSection.DEFAULT);
        SemanticModel model = assemble(projectName, declared, calendar, projectTables, stored, warnings);
        new ModelDataChecks(model, stored::scan, warnings).run(section, engines);
        Advice.on(model).forEach(warnings);
        if (model.dateTable().isPresent() && !hasWholeYears(calendar.orElseThrow())) {
            warnings.accept(
                    calendar.orElseThrow().origin()
                            + "the calendar does not cover whole years, which Power BI's time intelligence needs. Move its start and end to a year's bounds.");
        }
        return model;
    }

    /** The tables that are listed, or else all; and any other that a relationship or a measure is tied to. */
    public static Set<String> tables(ModelSection section, List<String> projectTables) {
        Set<String> tables = new LinkedHashSet<>(section.tables().isEmpty() ? projectTables : List.of());
        section.tables().forEach(entry -> tables.add(resolve(entry.name(), entry.origin(), projectTables)));
        for (RelationshipEntry entry : section.relationships()) {
            tables.add(resolve(entry.from().table(), entry.origin(), projectTables));
            tables.add(resolve(entry.to().table(), entry.origin(), projectTables));
        }
        section.measures()
                .forEach(entry -> entry.table()
                        .ifPresent(
                                name -> tables.add(resolve(name, entry.measure().origin(), projectTables))));
        return tables;
    }

    private static String resolve(String name, String origin, List<String> projectTables) {
        return projectTables.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> ModelTables.error(
                        origin, "the project has no table '" + name + "'." + NearNames.hint(name, projectTables)));
    }

    private static boolean hasWholeYears(CalendarSection calendar) {
        Predicate<LocalDate> startsYear = date -> date.getDayOfYear() == 1
                || date.equals(calendar.settings().fiscalYear().start(date));
        return Stream.concat(calendar.start().stream(), calendar.end().map(end -> end.plusDays(1)).stream())
                .allMatch(startsYear);
    }
}
