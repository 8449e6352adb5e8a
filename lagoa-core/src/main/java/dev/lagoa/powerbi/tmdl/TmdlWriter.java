package dev.lagoa.powerbi.tmdl;

import dev.lagoa.powerbi.ColumnType;
import dev.lagoa.powerbi.Dax;
import dev.lagoa.powerbi.Measure;
import dev.lagoa.powerbi.ModelColumn;
import dev.lagoa.powerbi.ModelColumn.Property;
import dev.lagoa.powerbi.ModelTable;
import dev.lagoa.powerbi.Relationship;
import dev.lagoa.powerbi.SemanticModel;
import dev.lagoa.powerbi.StorageMode;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes a model as the files of a TMDL {@code definition} folder. The same model gives the same text. */
final class TmdlWriter {
    /** The lowest level that has Direct Lake. */
    private static final int COMPATIBILITY_LEVEL = 1604;

    private static final String TABLES_FOLDER = "LagoaTablesFolder";
    private static final String LAKEHOUSE = "LagoaLakehouse";

    private final SemanticModel model;
    private final StringBuilder out = new StringBuilder();

    private TmdlWriter(SemanticModel model) {
        this.model = model;
    }

    /** The text of each file, by its path within the folder. */
    static SortedMap<String, String> files(SemanticModel model) {
        SortedMap<String, String> files = new TreeMap<>();
        files.put("database.tmdl", write(model, TmdlWriter::database));
        files.put("model.tmdl", write(model, TmdlWriter::model));
        files.put("expressions.tmdl", write(model, TmdlWriter::source));
        if (!model.relationships().isEmpty()) {
            files.put(
                    "relationships.tmdl",
                    write(model, writer -> model.relationships().forEach(writer::relationship)));
        }
        for (ModelTable table : model.tables()) {
            files.put(
                    "tables/" + TmdlText.fileName(table.name()) + ".tmdl", write(model, writer -> writer.table(table)));
        }
        return files;
    }

    private static String write(SemanticModel model, Consumer<TmdlWriter> content) {
        TmdlWriter writer = new TmdlWriter(model);
        content.accept(writer);
        return writer.out.toString();
    }

    private void database() {
        open(0, "database " + TmdlText.name(model.name()));
        line(1, "compatibilityLevel: " + COMPATIBILITY_LEVEL);
    }

    private void model() {
        open(0, "model Model");
        line(1, "culture: " + model.language().culture());
        line(1, "defaultPowerBIDataSourceVersion: powerBI_V3");
        open(0, "annotation __PBI_TimeIntelligenceEnabled = 0");
        out.append('\n');
        model.tables().forEach(table -> line(0, "ref table " + TmdlText.name(table.name())));
    }

    private void source() {
        if (model.storage() instanceof StorageMode.DirectLake lake) {
            String url = "https://onelake.dfs.fabric.microsoft.com/" + lake.workspace() + "/" + lake.lakehouse();
            open(0, "expression " + LAKEHOUSE + " =");
            query(2, "AzureStorage.DataLake(" + TmdlText.mText(url) + ", [HierarchicalNavigation=true])");
        } else if (model.storage() instanceof StorageMode.Import local) {
            open(
                    0,
                    "expression " + TABLES_FOLDER + " = " + TmdlText.mText(local.tablesFolder())
                            + " meta [IsParameterQuery=true, Type=\"Text\", IsParameterQueryRequired=true]");
        }
    }

    private void relationship(Relationship relationship) {
        open(0, "relationship " + TmdlText.stableId(Dax.column(relationship.from()), Dax.column(relationship.to())));
        if (!relationship.active()) {
            line(1, "isActive: false");
        }
        line(1, "fromColumn: " + TmdlText.column(relationship.from()));
        line(1, "toColumn: " + TmdlText.column(relationship.to()));
    }

    private void table(ModelTable table) {
        open(0, table.description(), "table " + TmdlText.name(table.name()));
        lineageTag(1, table.name());
        if (table.isDateTable()) {
            line(1, "dataCategory: Time");
        }
        table.measures().forEach(this::measure);
        table.columns().forEach(column -> column(table, column));
        table.hierarchies().forEach(hierarchy -> hierarchy(table, hierarchy));
        partition(table);
    }

    private void measure(Measure measure) {
        List<String> dax = List.of(measure.dax().strip().split("\\R"));
        String declaration = "measure " + TmdlText.name(measure.name()) + " =";
        open(1, measure.description(), dax.size() == 1 ? declaration + " " + dax.get(0) : declaration);
        if (dax.size() > 1) {
            dax.forEach(text -> line(3, text.stripTrailing()));
        }
        property("formatString", measure.format());
        property("displayFolder", measure.folder());
        lineageTag(2, "measure", measure.name());
    }

    private void column(ModelTable table, ModelColumn column) {
        open(1, column.get(Property.DESCRIPTION), "column " + TmdlText.name(column.name()));
        line(2, "dataType: " + column.type().tmdl());
        if (column.is(Property.HIDDEN)) {
            line(2, "isHidden");
        }
        if (column.is(Property.KEY)) {
            line(2, "isKey");
        }
        property("isAvailableInMdx", column.get(Property.AVAILABLE_IN_MDX).filter("false"::equals));
        property("formatString", column.get(Property.FORMAT));
        property("displayFolder", column.get(Property.FOLDER));
        lineageTag(2, table.name(), "column", column.source());
        property("dataCategory", column.get(Property.CATEGORY));
        property("summarizeBy", column.get(Property.SUMMARIZE_BY));
        property("sourceColumn", Optional.of(column.source()));
        column.get(Property.SORT_BY).ifPresent(other -> line(2, "sortByColumn: " + TmdlText.name(other)));
        if (column.type() == ColumnType.DATE) {
            open(2, "annotation UnderlyingDateTimeDataType = Date");
        }
    }

    private void hierarchy(ModelTable table, ModelTable.Hierarchy hierarchy) {
        open(1, "hierarchy " + TmdlText.name(hierarchy.name()));
        lineageTag(2, table.name(), "hierarchy", hierarchy.name());
        for (String level : hierarchy.levels()) {
            open(2, "level " + TmdlText.name(level));
            line(3, "column: " + TmdlText.name(level));
        }
    }

    private void partition(ModelTable table) {
        if (model.storage() instanceof StorageMode.DirectLake lake) {
            open(1, "partition " + TmdlText.name(table.name()) + " = entity");
            line(2, "mode: directLake");
            line(2, "source");
            line(3, "entityName: " + TmdlText.value(table.name()));
            lake.schema().ifPresent(schema -> line(3, "schemaName: " + TmdlText.value(schema)));
            line(3, "expressionSource: " + LAKEHOUSE);
        } else {
            open(1, "partition " + TmdlText.name(table.name()) + " = m");
            line(2, "mode: import");
            line(2, "source =");
            query(
                    4,
                    "DeltaLake.Table(Folder.Contents(" + TABLES_FOLDER + " & " + TmdlText.mText("\\" + table.name())
                            + "))");
        }
    }

    private void query(int depth, String source) {
        List.of("let", "    Source = " + source, "in", "    Source").forEach(text -> line(depth, text));
    }

    /** Power BI Desktop keeps the tag when it renames an object, which is how a rebuild still finds it. */
    private void lineageTag(int depth, String... identity) {
        line(depth, "lineageTag: " + TmdlText.stableId(identity));
    }

    private void property(String name, Optional<String> value) {
        value.filter(text -> !text.isBlank()).ifPresent(text -> line(2, name + ": " + TmdlText.value(text)));
    }

    private void open(int depth, String declaration) {
        open(depth, Optional.empty(), declaration);
    }

    private void open(int depth, Optional<String> description, String declaration) {
        if (!out.isEmpty()) {
            out.append('\n');
        }
        description.stream()
                .flatMap(text -> text.strip().lines())
                .forEach(text -> line(depth, ("/// " + TmdlText.oneLine(text)).strip()));
        line(depth, declaration);
    }

    private void line(int depth, String text) {
        out.append("\t".repeat(depth)).append(text).append('\n');
    }
}
