package dev.lagoa.powerbi.tmdl;

import dev.lagoa.error.LagoaException;
import dev.lagoa.util.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** The TMDL files of a model on disk. */
public record TmdlFolder(Path path) {
    private static final String DEFINITION = "definition";
    private static final String MODEL_SUFFIX = ".SemanticModel";

    /** Finds the one model in a {@code definition} folder, a {@code .SemanticModel} folder, or a Power BI project. */
    public static TmdlFolder locate(Path given) {
        if (!Files.exists(given)) {
            throw LagoaException.of("MODEL_NOT_FOUND.NO_SUCH_PATH", given);
        }
        Path folder = Files.isDirectory(given) ? given : given.resolveSibling("");
        List<Path> candidates = new ArrayList<>(List.of(folder, folder.resolve(DEFINITION)));
        String sibling = String.valueOf(given.getFileName()).replaceFirst("\\.pbip$", MODEL_SUFFIX);
        if (Files.isDirectory(folder.resolve(sibling)) && sibling.endsWith(MODEL_SUFFIX)) {
            candidates.add(folder.resolve(sibling).resolve(DEFINITION));
        } else {
            try (Stream<Path> children = Uncheck.apply(Files::list, folder)) {
                children.filter(child -> child.toString().endsWith(MODEL_SUFFIX))
                        .sorted()
                        .forEach(child -> candidates.add(child.resolve(DEFINITION)));
            }
        }
        candidates.removeIf(candidate ->
                !Files.exists(candidate.resolve("model.tmdl")) && !Files.exists(candidate.resolve("database.tmdl")));
        if (candidates.size() > 1) {
            throw LagoaException.of("MODEL_NOT_FOUND.SEVERAL", given, candidates);
        }
        if (candidates.isEmpty()) {
            throw LagoaException.of("MODEL_NOT_FOUND.NO_TMDL", given);
        }
        return new TmdlFolder(candidates.get(0));
    }

    /** The text of each file, by its path within the folder, with forward slashes. */
    public SortedMap<String, String> read() {
        SortedMap<String, String> files = new TreeMap<>();
        if (Files.isDirectory(path)) {
            try (Stream<Path> all = Uncheck.apply(Files::walk, path)) {
                all.filter(file -> file.toString().endsWith(".tmdl") && Files.isRegularFile(file))
                        .forEach(file ->
                                files.put(path.relativize(file).toString().replace('\\', '/'), readText(file)));
            }
        }
        return files;
    }

    public void write(String file, String text) {
        writeText(path.resolve(file), text);
    }

    static String readText(Path file) {
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw LagoaException.of(e, "INVALID_TMDL.NOT_UTF_8", file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the file atomically. */
    static void writeText(Path file, String text) {
        Uncheck.run(() -> AtomicFile.writeString(file, text));
    }
}
