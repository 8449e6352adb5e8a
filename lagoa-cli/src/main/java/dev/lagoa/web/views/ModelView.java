package dev.lagoa.web.views;

import dev.lagoa.build.model.ModelStep;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.powerbi.ColumnRef;
import dev.lagoa.powerbi.ColumnType;
import dev.lagoa.powerbi.Measure;
import dev.lagoa.powerbi.ModelColumn;
import dev.lagoa.powerbi.ModelTable;
import dev.lagoa.powerbi.SemanticModel;
import dev.lagoa.powerbi.StorageMode;
import dev.lagoa.project.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The Power BI model of the tables as they are now, checked as a build checks it.
 *
 * @param unbuilt the tables that must be built before there is a model
 * @param problem the finding that would keep a build from writing the model
 */
public record ModelView(
        List<String> unbuilt,
        @Nullable Problem problem,
        List<String> warnings,
        boolean directLake,
        List<Table> tables,
        List<Link> relationships) {
    record Table(String name, boolean dates, List<Field> columns, List<Formula> measures) {}

    record Field(String name, ColumnType type, boolean hidden, boolean key) {}

    record Formula(String name, String dax, Optional<String> format, Optional<String> description) {
        Formula(Measure measure) {
            this(measure.name(), measure.dax(), measure.format(), measure.description());
        }
    }

    record Link(ColumnRef from, ColumnRef to, boolean active) {}

    public static ModelView of(Site site) {
        Project project = site.requireProject();
        Lakehouse lakehouse = site.lakehouse();
        List<String> unbuilt = project.modelTables().stream()
                .filter(table -> lakehouse.head(table).isEmpty())
                .toList();
        if (!unbuilt.isEmpty()) {
            return new ModelView(unbuilt, null, List.of(), false, List.of(), List.of());
        }
        // A model that fails its data checks is still shown, with the problem.
        SemanticModel model = ModelStep.assemble(project, lakehouse, warning -> {});
        List<String> warnings = new ArrayList<>();
        return new ModelView(
                unbuilt,
                check(project, site, warnings),
                warnings,
                model.storage() instanceof StorageMode.DirectLake,
                model.tables().stream().map(ModelView::table).toList(),
                model.relationships().stream()
                        .map(link -> new Link(link.from(), link.to(), link.active()))
                        .toList());
    }

    private static @Nullable Problem check(Project project, Site site, List<String> warnings) {
        try {
            ModelStep.check(project, site.lakehouse(), warnings::add);
            return null;
        } catch (LagoaException e) {
            site.engines().checkNotCancelled();
            return Problem.of(e);
        }
    }

    private static Table table(ModelTable table) {
        return new Table(
                table.name(),
                table.isDateTable(),
                table.columns().stream().map(ModelView::field).toList(),
                table.measures().stream().map(Formula::new).toList());
    }

    private static Field field(ModelColumn column) {
        return new Field(
                column.name(),
                column.type(),
                column.is(ModelColumn.Property.HIDDEN),
                column.is(ModelColumn.Property.KEY));
    }
}
