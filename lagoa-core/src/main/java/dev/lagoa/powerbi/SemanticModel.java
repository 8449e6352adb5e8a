package dev.lagoa.powerbi;

import dev.lagoa.calendar.text.Language;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What Power BI should know about a lakehouse's tables. Names ignore case, as they do there. */
public record SemanticModel(
        String name,
        Language language,
        StorageMode storage,
        List<ModelTable> tables,
        List<Relationship> relationships) {
    public SemanticModel {
        tables = List.copyOf(tables);
        relationships = List.copyOf(relationships);
    }

    public Optional<ModelTable> table(String tableName) {
        return tables.stream()
                .filter(table -> table.name().equalsIgnoreCase(tableName))
                .findFirst();
    }

    public ModelColumn column(ColumnRef reference) {
        return table(reference.table())
                .flatMap(table -> table.column(reference.column()))
                .orElseThrow();
    }

    boolean hasColumn(String columnName) {
        return tables.stream().anyMatch(table -> table.column(columnName).isPresent());
    }

    public Optional<ModelTable> dateTable() {
        return tables.stream().filter(ModelTable::isDateTable).findFirst();
    }

    List<Measure> measures() {
        return tables.stream().flatMap(table -> table.measures().stream()).toList();
    }

    public SemanticModel withStorage(StorageMode other) {
        return new SemanticModel(name, language, other, tables, relationships);
    }

    public SemanticModel mapTables(UnaryOperator<ModelTable> change) {
        return new SemanticModel(
                name, language, storage, tables.stream().map(change).toList(), relationships);
    }
}
