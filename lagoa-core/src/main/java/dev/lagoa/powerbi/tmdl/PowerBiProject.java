package dev.lagoa.powerbi.tmdl;

import dev.lagoa.error.LagoaException;
import dev.lagoa.powerbi.SemanticModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

/** The Power BI project of a model in a folder. Writing it keeps whatever the user has done there. */
public record PowerBiProject(SemanticModel model, Path folder) {
    private static final String IGNORED_BY_GIT = "**/.pbi/localSettings.json\n**/.pbi/cache.abf\n";

    /** Touches only the files that change, and returns the {@code .pbip} file. */
    public Path write(Consumer<String> warnings) {
        writeDefinition(warnings);
        PbipFiles.model(model)
                .forEach((file, text) -> writeIfAbsent(path(".SemanticModel").resolve(file), text));
        if (!Files.exists(report().resolve("definition.pbir"))) {
            // In reverse order that file comes last, so it marks a report that was written whole.
            new TreeMap<>(PbipFiles.report(model, name(".SemanticModel")))
                    .descendingMap()
                    .forEach((file, text) -> writeIfAbsent(report().resolve(file), text));
        }
        writeIfAbsent(folder.resolve(".gitignore"), IGNORED_BY_GIT);
        writeIfAbsent(path(".pbip"), PbipFiles.shortcut(name(".Report")));
        return path(".pbip");
    }

    /** The folder of the project's report. */
    public Path report() {
        return path(".Report");
    }

    /** The model's TMDL files, with the measures and other objects that were added in Power BI Desktop. */
    public SortedMap<String, String> withDesktopEdits() {
        SortedMap<String, String> built = TmdlWriter.files(model);
        if (!Files.exists(baselineFile())) {
            return built;
        }
        String baseline = TmdlFolder.readText(baselineFile());
        return TmdlMerge.merge(baseline, definition().read(), built).files();
    }

    private void writeDefinition(Consumer<String> warnings) {
        TmdlFolder definition = definition();
        if (Files.exists(definition.path().resolveSibling("model.bim"))) {
            throw LagoaException.of("MODEL_CONFLICT.NOT_TMDL", definition.path().resolveSibling("model.bim"));
        }

        String baseline = Files.exists(baselineFile()) ? TmdlFolder.readText(baselineFile()) : "";
        SortedMap<String, String> saved = definition.read();
        SortedMap<String, String> built = TmdlWriter.files(model);
        TmdlMerge.Result merged = TmdlMerge.merge(baseline, saved, built);
        merged.notes().forEach(warnings);
        merged.overwritten().forEach((file, edits) -> {
            String text = Objects.requireNonNull(saved.get(file));
            Path copy = path(".replaced")
                    .resolve(file + "." + TmdlText.stableId(text).substring(0, 8) + ".txt");
            TmdlFolder.writeText(copy, text);
            warnings.accept("The project changed what was also edited in Power BI Desktop, and replaces it: "
                    + String.join("; ", edits) + ". The edited file is kept as " + copy + ".");
        });
        // Deleting comes first: where file names ignore case, a table's new file may be its old one.
        for (String file : saved.keySet()) {
            if (!merged.files().containsKey(file)) {
                Uncheck.accept(Files::delete, definition.path().resolve(file));
            }
        }
        merged.files().forEach((file, text) -> {
            if (!text.equals(saved.get(file))) {
                definition.write(file, text);
            }
        });
        if (!baseline.equals(TmdlMerge.baseline(built))) {
            TmdlFolder.writeText(baselineFile(), TmdlMerge.baseline(built));
        }
    }

    private static void writeIfAbsent(Path file, String text) {
        if (!Files.exists(file)) {
            TmdlFolder.writeText(file, text);
        }
    }

    private TmdlFolder definition() {
        return new TmdlFolder(path(".SemanticModel").resolve("definition"));
    }

    private Path baselineFile() {
        return path(".lagoa-baseline");
    }

    private Path path(String suffix) {
        return folder.resolve(name(suffix));
    }

    private String name(String suffix) {
        return TmdlText.fileName(model.name()) + suffix;
    }
}
