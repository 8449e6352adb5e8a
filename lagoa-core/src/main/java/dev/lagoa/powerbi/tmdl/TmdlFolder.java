package dev.lagoa.powerbi.tmdl;

import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The TMDL files of a model on disk. */
public record TmdlFolder(Path path) {
    private static final String DEFINITION = "definition";
    private static final String MODEL_SUFFIX = ".SemanticModel";

    /** Finds the one model in a {@code definition} folder, a {@code .SemanticModel} folder, or a Power BI project. */
    public static TmdlFolder locate(Path given) {
        if (!Files.exists(given)) {
            throw notFound(given + " does not exist.");
        }
        Path folder = Files.isDirectory(given) ? given : given.resolveSibling("");
        List<Path> candidates = new ArrayList<>(List.of(folder, folder.resolve(DEFINITION)));
        String sibling = String.valueOf(given.getFileName()).replaceFirst("\\.pbip$", MODEL_SUFFIX);
        if (Files.isDirectory(folder.resolve(sibling)) && sibling.endsWith(MODEL_SUFFIX)) {
            candidates.add(folder.resolve(sibling).resolve(DEFINITION));
        } else {
            try (Stream<Path> children = Files.list(folder)) {
                children.filter(child -> child.toString().endsWith(MODEL_SUFFIX))
                        .sorted()
                        .forEach(child -> candidates.add(child.resolve(DEFINITION)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        candidates.removeIf(candidate ->
                !Files.exists(candidate.resolve("model.tmdl")) && !Files.exists(candidate.resolve("database.tmdl")));
        if (candidates.size() > 1) {
            throw notFound(given + " holds several models: " + candidates + ". Name one.");
        }
        return new TmdlFolder(
                candidates.stream()
                        .findFirst()
                        .orElseThrow(
                                () -> notFound(
                                        given
                                                + " holds no model.tmdl. In Power BI Desktop, save as a project (.pbip) in the TMDL format, and name its .SemanticModel folder.")));
    }

    /** The text of each file, by its path within the folder, with forward slashes. */
    public SortedMap<String, String> read() {
        SortedMap<String, String> files = new TreeMap<>();
        if (Files.isDirectory(path)) {
            try (Stream<Path> all = Files.walk(path)) {
                all.filter(file -> file.toString().endsWith(".tmdl") && Files.isRegularFile(file))
                        .forEach(file ->
                                files.put(path.relativize(file).toString().replace('\\', '/'), readText(file)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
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
            throw new LagoaException(
                    "INVALID_TMDL",
                    file + " is not UTF-8 text, as Power BI needs it to be. Save it again as UTF-8.",
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the file whole or not at all. */
    static void writeText(Path file, String text) {
        Path partial = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            try {
                Files.writeString(partial, text);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LagoaException notFound(String message) {
        return new LagoaException("MODEL_NOT_FOUND", message);
    }
}
