package dev.lagoa.init;

import com.google.common.collect.Maps;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.init.InitSources.Found;
import dev.lagoa.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a project, ready to build, for the data files of a folder. */
public final class ProjectInit {
    private static final String CALENDAR = "calendario";
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\p{L}\\p{N}_][\\p{L}\\p{N}_./*>() -]*(?<! )");
    private static final Pattern ESCAPED = Pattern.compile("[\"\\\\\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final Optional<String> locale;
    private final StringBuilder yaml = new StringBuilder();

    /**
     * What was written.
     *
     * @param sources those that can be read, by table name
     * @param problems why a file was left out; its source is in the project as a comment
     */
    public record Result(Path file, Map<String, Found> sources, List<String> relationships, List<String> problems) {}

    private ProjectInit(Optional<String> locale) {
        this.locale = locale;
    }

    /** @param locale the {@code locale} of every source, for files whose numbers or dates are ambiguous */
    public static Result write(Path folder, Optional<String> locale, Engines engines) throws IOException {
        Path file = folder.resolve(Project.FILE);
        Path absolute = folder.toAbsolutePath().normalize();
        if (!Files.isDirectory(folder)) {
            throw LagoaException.of("FILE_NOT_FOUND.INIT_NOT_A_FOLDER", folder);
        }
        if (Files.exists(file)) {
            throw LagoaException.of("PROJECT_EXISTS", file);
        }
        ReadOptions options =
                locale.map(tag -> ReadOptions.DEFAULTS.with("locale", tag)).orElse(ReadOptions.DEFAULTS);
        Map<String, Found> found = named(new InitSources(folder, options, engines).find());
        Map<String, Found> readable =
                Maps.filterValues(found, source -> source.rows().isPresent());
        List<String> problems = found.values().stream()
                .filter(source -> source.rows().isEmpty())
                .map(Found::problem)
                .toList();
        if (found.isEmpty()) {
            throw LagoaException.of("FILE_NOT_FOUND.INIT_NO_DATA", absolute);
        }
        if (readable.isEmpty()) {
            throw LagoaException.of("UNREADABLE_FILE.INIT", String.join("\n", problems));
        }
        Map<String, Rows> tables =
                Maps.transformValues(readable, source -> source.rows().orElseThrow());
        List<String> relationships = RelationshipProposals.propose(tables, Optional.of(CALENDAR), engines);
        String name = SourceNames.table(String.valueOf(absolute.getFileName()));
        String text = new ProjectInit(locale).yaml(name.isEmpty() ? "lagoa" : name, found, relationships);
        Files.createDirectories(folder.resolve("tables"));
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);

        return new Result(file, readable, relationships, problems);
    }

    private static Map<String, Found> named(List<Found> sources) {
        Set<String> taken = new HashSet<>(Set.of(CALENDAR));
        Map<String, Found> named = new LinkedHashMap<>();
        for (Found source : sources) {
            String base = source.name().isEmpty() ? "source" : source.name();
            String name = base;
            for (int copy = 2; !taken.add(name); copy++) {
                name = base + "_" + copy;
            }
            named.put(name, source);
        }
        return named;
    }

    private String yaml(String name, Map<String, Found> sources, List<String> relationships) {
        yaml.append("name: %s\n\n".formatted(scalar(name)));
        yaml.append("# A table for each source. For a table made from these, put its query in tables/NAME.sql.\n");
        yaml.append("sources:\n");
        sources.forEach(this::source);
        yaml.append("\ncalendar:\n  table: %s\n  locale: pt-BR\n  holidays: BR\n".formatted(CALENDAR));
        if (!relationships.isEmpty()) {
            yaml.append("\nmodel:\n  # Proposed from the columns' names and values. Check them.\n  relationships:\n");
            relationships.forEach(line -> yaml.append("    - %s\n".formatted(scalar(line))));
        }
        return yaml.toString();
    }

    private void source(String table, Found source) {
        boolean readable = source.rows().isPresent();
        String indent = readable ? "  " : "  # ";
        if (!readable) {
            yaml.append("  # Left out: %s\n".formatted(source.problem().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")));
        } else if (locale.isEmpty() && source.sheet().isEmpty()) {
            yaml.append("  %s: %s\n".formatted(scalar(table), scalar(source.path())));
            return;
        }
        yaml.append("%s%s:\n%s  path: %s\n".formatted(indent, scalar(table), indent, scalar(source.path())));
        source.sheet().ifPresent(sheet -> yaml.append("%s  sheet: %s\n".formatted(indent, scalar(sheet))));
        locale.ifPresent(tag -> yaml.append("%s  locale: %s\n".formatted(indent, scalar(tag))));
    }

    /** The text as a YAML scalar, in double quotes unless it reads back the same without them. */
    private static String scalar(String text) {
        return PLAIN.matcher(text).matches()
                ? text
                : '"' + ESCAPED.matcher(text).replaceAll(ProjectInit::escape) + '"';
    }

    private static String escape(MatchResult found) {
        char special = found.group().charAt(0);
        return Matcher.quoteReplacement(
                special == '"' || special == '\\' ? "\\" + special : "\\u%04X".formatted((int) special));
    }
}
