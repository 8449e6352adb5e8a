package dev.lagoa.project;

import dev.lagoa.engine.Engines;
import dev.lagoa.project.yaml.ProjectReader;
import dev.lagoa.project.yaml.RemoteProject;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * What a project's folder declares.
 *
 * @param folder for a project at a URL, a temporary copy of all but its sources
 * @param zone sets the schedule and "today"
 * @param modelText what {@code lagoa.yaml} says of the model and the calendar, with no comments or layout
 */
public record Project(
        Path folder,
        Optional<String> url,
        String name,
        ZoneId zone,
        List<ProjectTable> tables,
        Optional<CalendarSection> calendar,
        Optional<ModelSection> model,
        String modelText,
        Optional<Schedule> schedule) {

    public static final String FILE = "lagoa.yaml";

    /** Reads {@code lagoa.yaml} and {@code tables/*.sql}, and starts no engine. */
    public static Project read(Path folder) {
        return new ProjectReader(folder, Optional.empty()).read();
    }

    /** Reads a project at a Hadoop URL, which starts Spark for its settings. */
    public static Project read(String url, Engines engines) {
        engines.spark();
        return new RemoteProject(
                        url.replaceAll("/+$", ""), engines.scratchPath().normalize())
                .read();
    }

    public List<String> tableNames() {
        return tables.stream().map(ProjectTable::name).toList();
    }

    public Optional<ProjectTable> table(String name) {
        return tables.stream()
                .filter(table -> table.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
