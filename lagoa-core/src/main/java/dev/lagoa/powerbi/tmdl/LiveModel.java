package dev.lagoa.powerbi.tmdl;

import dev.lagoa.powerbi.SemanticModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/** Brings a build into the TMDL of a model in Fabric, around what was done there and in Power BI Desktop. */
public final class LiveModel {
    /**
     * The model's new files.
     *
     * @param replaced what was edited in Fabric and changed by the project too
     */
    public record Update(SortedMap<String, String> files, List<String> replaced) {}

    private LiveModel() {}

    /** The model's files, with the measures and other objects that were added to the project in {@code folder}. */
    public static SortedMap<String, String> withDesktopEdits(SemanticModel model, Path folder) throws IOException {
        String name = TmdlText.fileName(model.name());
        Path baseline = folder.resolve(name + ".lagoa-baseline");
        if (!Files.exists(baseline)) {
            return TmdlWriter.files(model);
        }
        SortedMap<String, String> saved =
                new TmdlFolder(folder.resolve(name + ".SemanticModel").resolve("definition")).read();
        return TmdlMerge.merge(TmdlFolder.readText(baseline), saved, TmdlWriter.files(model))
                .files();
    }

    /** The folder of the project's report. */
    public static Path report(SemanticModel model, Path folder) {
        return folder.resolve(TmdlText.fileName(model.name()) + ".Report");
    }

    /** What to remember of published files, for the next {@link #update}. */
    public static String baseline(SortedMap<String, String> published) {
        return TmdlMerge.baseline(published);
    }

    public static Update update(String baseline, SortedMap<String, String> live, SortedMap<String, String> built) {
        TmdlMerge.Result merged = TmdlMerge.merge(baseline, live, built);
        return new Update(
                merged.files(),
                merged.overwritten().values().stream().flatMap(List::stream).toList());
    }
}
