package dev.lagoa.powerbi;

import dev.lagoa.calendar.text.Language;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Small models for tests. */
public final class Models {
    private Models() {}

    public static ModelTable table(String name, String... columns) {
        return ModelTable.of(
                name,
                Stream.of(columns)
                        .map(column -> ModelColumn.of(column, column, ColumnType.INTEGER)
                                .with(ModelColumn.Property.FORMAT, "0"))
                        .toList());
    }

    public static Measure measure(String name, String dax) {
        return new Measure(name, dax, Optional.empty(), Optional.empty(), Optional.empty(), "lagoa.yaml:9");
    }

    public static SemanticModel of(ModelTable... tables) {
        return new SemanticModel(
                "shop", Language.EN, new StorageMode.Import("C:\\lake\\Tables"), List.of(tables), List.of());
    }
}
