package dev.lagoa.project.yaml;

import dev.lagoa.build.model.ModelStep;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import dev.lagoa.files.TextFiles;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.project.CalendarSection;
import dev.lagoa.project.CalendarTable;
import dev.lagoa.project.ModelSection;
import dev.lagoa.project.Project;
import dev.lagoa.project.ProjectTable;
import dev.lagoa.project.Schedule;
import dev.lagoa.project.TableSection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads a project's files, refusing what is wrong in them with the file and line. */
public final class ProjectReader {
    public static final List<String> KEYS =
            List.of("name", "timezone", "sources", "tables", "calendar", "model", "schedule");
    private static final String SQL = ".sql";

    private final Path folder;
    private final Optional<String> url;
    private final Map<String, ProjectTable> tables = new LinkedHashMap<>();

    public ProjectReader(Path folder, Optional<String> url) {
        this.url = url;
        this.folder = folder;
    }

    public Project read() {
        Path file = folder.resolve(Project.FILE);
        if (!Files.isRegularFile(file)) {
            throw new LagoaException(
                    "NO_PROJECT",
                    "There is no %s in %s. Name the project's folder, or run 'lagoa init' to write one."
                            .formatted(Project.FILE, folder.toAbsolutePath().normalize()));
        }
        YamlNode root = YamlNode.parse(Project.FILE, TextFiles.read(file)).allowKeys(KEYS);
        root.get("sources")
                .map(YamlNode::entries)
                .orElse(Map.of())
                .forEach((name, source) -> add(new ProjectTable.Source(
                        name,
                        source.where(),
                        SourceSection.read(source, folder).under(url),
                        TableSection.read(source))));
        addQueries(root.get("tables").map(YamlNode::entries).orElse(Map.of()));
        Optional<ModelSection> model = root.get("model").map(ModelSection::read);
        Optional<CalendarSection> calendar = root.get("calendar").map(node -> CalendarSection.read(node, folder));
        calendar.ifPresent(section -> CalendarTable.tables(section, model)
                .forEach(table -> add(new ProjectTable.Calendar(
                        table, root.require("calendar").where(), TableSection.plain(textOf(root, "calendar"))))));
        if (tables.isEmpty()) {
            throw root.error("the project makes no table. Add 'sources', 'calendar' or a file in tables/.");
        }
        String name = root.get("name")
                .map(YamlNode::text)
                .or(() -> url.map(whole -> whole.substring(whole.lastIndexOf('/') + 1)))
                .orElseGet(
                        () -> String.valueOf(folder.toAbsolutePath().normalize().getFileName()));
        ZoneId zone = root.get("timezone").map(ProjectReader::zone).orElseGet(ZoneId::systemDefault);
        Project project = new Project(
                folder,
                url,
                name,
                zone,
                List.copyOf(tables.values()),
                calendar,
                model,
                textOf(root, "calendar") + "/" + textOf(root, "model"),
                root.get("schedule").map(node -> Schedule.read(node, zone)));
        model.ifPresent(section -> ModelStep.validate(section, project.tableNames()));
        return project;
    }

    private void addQueries(Map<String, YamlNode> settings) {
        Map<String, YamlNode> unused = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        unused.putAll(settings);
        List<String> names = new ArrayList<>();
        String[] files =
                Objects.requireNonNullElse(folder.resolve("tables").toFile().list(), new String[0]);
        for (String file : new TreeSet<>(List.of(files))) {
            if (file.toLowerCase(Locale.ROOT).endsWith(SQL) && !file.startsWith(".")) {
                String name = file.substring(0, file.length() - SQL.length());
                YamlNode given = unused.remove(name);
                TableSection section =
                        given == null ? TableSection.plain("") : TableSection.read(given.allowKeys(TableSection.KEYS));
                add(new ProjectTable.Sql(
                        name,
                        "tables/" + file,
                        TextFiles.read(folder.resolve("tables").resolve(file)),
                        section));
                names.add(name);
            }
        }
        unused.forEach((name, node) -> {
            throw node.error("there is no file tables/%s.sql.%s".formatted(name, NearNames.hint(name, names)));
        });
    }

    private void add(ProjectTable table) {
        try {
            Lakehouse.checkTableName(table.name());
        } catch (LagoaException e) {
            throw e.at(table.origin());
        }
        ProjectTable twin = tables.put(table.name().toLowerCase(Locale.ROOT), table);
        if (twin != null) {
            throw new LagoaException(
                    "INVALID_PROJECT",
                    "%s: table '%s' is also made by %s. Rename one."
                            .formatted(table.origin(), table.name(), twin.origin()));
        }
    }

    private static String textOf(YamlNode root, String key) {
        return root.get(key).map(YamlNode::canonical).orElse("");
    }

    private static ZoneId zone(YamlNode node) {
        try {
            return ZoneId.of(node.text());
        } catch (DateTimeException e) {
            throw node.error("'%s' is not a time zone, such as America/Sao_Paulo.%s"
                    .formatted(node.text(), NearNames.hint(node.text(), ZoneId.getAvailableZoneIds())));
        }
    }
}
