package dev.lagoa.files;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns a path as the user wrote it into files. Brackets are never a wildcard, and nor is a name that exists. */
public final class FileListing {
    /** What a folder or a pattern with no file means. */
    enum WhenEmpty {
        REFUSE,
        NOTE
    }

    private static final Pattern GLOB_PART = Pattern.compile("\\*\\*/?|\\*|\\?|[^*?]+");

    private final FileTree tree;
    private final String origin;
    private final Consumer<String> notes;
    private final WhenEmpty whenEmpty;

    FileListing(FileTree tree, String origin, Consumer<String> notes, WhenEmpty whenEmpty) {
        this.whenEmpty = whenEmpty;
        this.tree = tree;
        this.origin = origin;
        this.notes = notes;
    }

    /** Whether a folder's table takes in a file of this name. */
    public static boolean isDataFile(String name) {
        return !isHidden(name) && FileFormat.EXTENSIONS.contains(SourceFile.extensionOf(name));
    }

    /** Dot files, the lock files of Excel, and what Spark, Windows and macOS leave in a folder. */
    public static boolean isHidden(String name) {
        return StringUtils.indexOfAny(name, ".", "~$", "_SUCCESS", "_temporary", "__MACOSX", "desktop.ini", "Thumbs.db")
                == 0;
    }

    static List<SourceFile> distinct(List<SourceFile> files) {
        Set<URI> seen = new HashSet<>();
        return files.stream().filter(file -> seen.add(file.location())).toList();
    }

    List<SourceFile> list(String written) {
        try {
            // A project written on Windows must also build elsewhere.
            String path = tree.exists(written) ? written : written.replace('\\', '/');
            if (!tree.exists(path)) {
                if (StringUtils.containsAny(path, '*', '?')) {
                    return glob(path);
                }
                throw missing(path);
            }
            return tree.isFolder(path) ? folder(path) : List.of(file(path));
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw new LagoaException("UNREADABLE_FILE", origin + "cannot list " + written + ": " + e.getMessage());
        }
    }

    private SourceFile file(String name) throws IOException {
        if (!tree.isFile(name)) {
            throw new LagoaException(
                    "UNREADABLE_FILE", origin + name + " is not an ordinary file. Save its content to one first.");
        }
        return tree.file(name);
    }

    private List<SourceFile> folder(String path) throws IOException {
        String prefix = path.endsWith("/") ? path : path + "/";
        if (tree.exists(prefix + "_delta_log")) {
            throw new LagoaException(
                    "UNSUPPORTED_FILE",
                    origin + path + " is a Delta table, whose files include deleted rows."
                            + " Copy the folder into the lakehouse's Tables folder instead.");
        }
        List<SourceFile> files = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String name : namesIn(path)) {
            if (isDataFile(name) && !tree.isFolder(prefix + name)) {
                files.add(file(prefix + name));
            } else {
                others.add(name);
            }
        }
        if (files.isEmpty()) {
            return none("the folder " + path + " has no CSV, Excel, JSON or Parquet file."
                    + " For files in its subfolders, write a pattern such as " + prefix + "**/*.csv.");
        }
        if (!others.isEmpty()) {
            notes.accept(path + ": passed over, as folders or not data files: " + String.join(", ", others));
        }
        return files;
    }

    private List<SourceFile> glob(String pattern) throws IOException {
        String prefix = pattern.substring(0, pattern.lastIndexOf('/', StringUtils.indexOfAny(pattern, '*', '?')) + 1);
        String rest = pattern.substring(prefix.length());
        if (!tree.isFolder(prefix)) {
            throw missing(prefix);
        }
        Pattern regex = toRegex(rest);
        int depth = rest.contains("**") ? Integer.MAX_VALUE : StringUtils.countMatches(rest, '/') + 1;
        List<SourceFile> files = new ArrayList<>();
        for (String name : tree.filesUnder(prefix, depth)) {
            if (regex.matcher(name).matches() && Stream.of(name.split("/")).noneMatch(FileListing::isHidden)) {
                files.add(file(prefix + name));
            }
        }
        if (files.isEmpty()) {
            return none("no file matches " + pattern + ".");
        }
        if (files.get(0).name().substring(prefix.length()).matches(".*=.*/.*")) {
            notes.accept(pattern + ": folders named like year=2024 do not become columns");
        }
        return files;
    }

    private List<SourceFile> none(String problem) {
        if (whenEmpty == WhenEmpty.REFUSE) {
            throw new LagoaException("FILE_NOT_FOUND", origin + problem);
        }
        notes.accept(problem);
        return List.of();
    }

    /** Ignores case, so that *.csv finds the same files on Linux as on Windows. */
    private static Pattern toRegex(String glob) {
        String regex = GLOB_PART.matcher(glob).replaceAll(part -> switch (part.group()) {
            case "**/" -> "(.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> Matcher.quoteReplacement(Pattern.quote(part.group()));
        });
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    private LagoaException missing(String path) throws IOException {
        String absent = StringUtils.stripEnd(path, "/");
        String folder = folderOf(absent);
        while (!folder.isEmpty() && !folder.endsWith("//") && !tree.isFolder(folder)) {
            absent = StringUtils.stripEnd(folder, "/");
            folder = folderOf(absent);
        }
        String hint = folder.endsWith("//") || !tree.isFolder(folder)
                ? ""
                : NearNames.hint(absent.substring(folder.length()), namesIn(folder));
        return new LagoaException("FILE_NOT_FOUND", origin + path + " does not exist." + hint);
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private List<String> namesIn(String folder) throws IOException {
        return tree.namesIn(folder).stream()
                .filter(name -> !isHidden(name))
                .sorted()
                .toList();
    }
}
