package dev.lagoa.powerbi.tmdl;

import dev.lagoa.error.LagoaException;
import dev.lagoa.powerbi.SemanticModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes a model into a Power BI project's folder, around whatever the user has done there. */
public final class PowerBiProject {
    private static final String IGNORED_BY_GIT = "**/.pbi/localSettings.json\n**/.pbi/cache.abf\n";

    private PowerBiProject() {}

    /** Touches only the files that change, and returns the {@code .pbip} file. */
    public static Path write(SemanticModel model, Path folder, Consumer<String> warnings) {
        String name = TmdlText.fileName(model.name());
        String modelFolder = name + ".SemanticModel";
        Path report = folder.resolve(name + ".Report");
        Path shortcut = folder.resolve(name + ".pbip");
        try {
            writeDefinition(model, folder, name, warnings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        PbipFiles.model(model)
                .forEach((file, text) ->
                        writeIfAbsent(folder.resolve(modelFolder).resolve(file), text));
        if (!Files.exists(report.resolve("definition.pbir"))) {
            // In reverse order that file comes last, so it marks a report that was written whole.
            new TreeMap<>(PbipFiles.report(model, modelFolder))
                    .descendingMap()
                    .forEach((file, text) -> writeIfAbsent(report.resolve(file), text));
        }
        writeIfAbsent(folder.resolve(".gitignore"), IGNORED_BY_GIT);
        writeIfAbsent(shortcut, PbipFiles.shortcut(name + ".Report"));
        return shortcut;
    }

    private static void writeDefinition(SemanticModel model, Path folder, String name, Consumer<String> warnings)
            throws IOException {
        TmdlFolder definition =
                new TmdlFolder(folder.resolve(name + ".SemanticModel").resolve("definition"));
        if (Files.exists(definition.path().resolveSibling("model.bim"))) {
            throw new LagoaException(
                    "MODEL_CONFLICT",
                    definition.path().resolveSibling("model.bim")
                            + ": the model was saved in a format that Lagoa cannot update. In Power BI Desktop's options, turn on the TMDL format and save it again.");
        }
        Path baselineFile = folder.resolve(name + ".lagoa-baseline");
        String baseline = Files.exists(baselineFile) ? TmdlFolder.readText(baselineFile) : "";
        SortedMap<String, String> saved = definition.read();
        SortedMap<String, String> built = TmdlWriter.files(model);
        TmdlMerge.Result merged = TmdlMerge.merge(baseline, saved, built);
        merged.notes().forEach(warnings);
        merged.overwritten().forEach((file, edits) -> {
            String text = Objects.requireNonNull(saved.get(file));
            Path copy = folder.resolve(name + ".replaced")
                    .resolve(file + "." + TmdlText.stableId(text).substring(0, 8) + ".txt");
            TmdlFolder.writeText(copy, text);
            warnings.accept("The project changed what was also edited in Power BI Desktop, and replaces it: "
                    + String.join("; ", edits) + ". The edited file is kept as " + copy + ".");
        });
        // Deleting comes first: where file names ignore case, a table's new file may be its old one.
        for (String file : saved.keySet()) {
            if (!merged.files().containsKey(file)) {
                Files.delete(definition.path().resolve(file));
            }
        }
        merged.files().forEach((file, text) -> {
            if (!text.equals(saved.get(file))) {
                definition.write(file, text);
            }
        });
        if (!baseline.equals(TmdlMerge.baseline(built))) {
            TmdlFolder.writeText(baselineFile, TmdlMerge.baseline(built));
        }
    }

    private static void writeIfAbsent(Path file, String text) {
        if (!Files.exists(file)) {
            TmdlFolder.writeText(file, text);
        }
    }
}
