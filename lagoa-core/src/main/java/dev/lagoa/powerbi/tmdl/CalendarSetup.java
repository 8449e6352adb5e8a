package dev.lagoa.powerbi.tmdl;

import dev.lagoa.calendar.ColumnGroup;
import dev.lagoa.calendar.Day;
import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Names;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Configures the calendar table of a model that Lagoa did not write, and leaves every other line as it is. */
public final class CalendarSetup {
    /** A table with this many of the calendar's columns is a calendar. A fact table may have a few, such as a year. */
    private static final int ENOUGH_COLUMNS = 10;

    /**
     * @param changedFiles the new text of each file that changes
     */
    public record Result(String table, List<Change> changes, Map<String, String> changedFiles) {}

    /**
     * @param column empty for a property of the table itself
     */
    public record Change(Optional<String> column, String property, Optional<String> before, String after) {}

    /** A table read as a calendar in one language: the columns that it has, by {@link Column#id()}. */
    private record Match(TmdlNode table, Language language, Map<String, TmdlNode> columns) {
        boolean looksLikeCalendar() {
            return columns.size() >= ENOUGH_COLUMNS
                    || (columns.size() > 1 && Names.fold(table.name()).contains("calend"));
        }
    }

    private final List<Column<Day>> definitions = ColumnGroup.allColumns();
    private final List<Change> changes = new ArrayList<>();
    private final Map<String, String> files;

    private CalendarSetup(Map<String, String> files) {
        this.files = files;
    }

    /** Takes the files of a TMDL folder. With no table named, it finds the calendar by its columns' names. */
    public static Result apply(Map<String, String> files, Optional<String> tableName) {
        CalendarSetup setup = new CalendarSetup(files);
        List<TmdlNode> nodes = TmdlParser.parse(files);
        Match calendar =
                setup.choose(nodes.stream().filter(node -> node.is("table")).toList(), tableName);
        nodes.set(nodes.indexOf(calendar.table()), setup.configure(calendar));
        Map<String, String> changed = TmdlNode.render(nodes);
        changed.entrySet().removeIf(file -> file.getValue().equals(files.get(file.getKey())));
        return new Result(calendar.table().name(), setup.changes, changed);
    }

    private Match choose(List<TmdlNode> tables, Optional<String> wanted) {
        List<String> names = tables.stream().map(TmdlNode::name).toList();
        if (wanted.isPresent() && names.stream().noneMatch(wanted.get()::equalsIgnoreCase)) {
            throw LagoaException.of(
                    "CALENDAR_NOT_FOUND.NO_SUCH_TABLE", wanted.get(), NearNames.hint(wanted.get(), names));
        }
        List<Match> calendars = tables.stream()
                .filter(table -> wanted.map(table.name()::equalsIgnoreCase).orElse(true))
                .flatMap(table -> Stream.of(Language.values())
                        .map(language -> read(table, language))
                        .filter(match ->
                                match.columns().containsKey(definitions.get(0).id()))
                        .max(Comparator.comparing(match -> match.columns().size()))
                        .stream())
                .filter(match -> wanted.isPresent() || match.looksLikeCalendar())
                .toList();
        if (calendars.size() > 1) {
            throw LagoaException.of(
                    "CALENDAR_NOT_FOUND.SEVERAL",
                    calendars.stream().map(match -> match.table().name()).collect(Collectors.joining(", ")));
        }
        if (calendars.isEmpty()) {
            throw wanted.isPresent()
                    ? LagoaException.of("CALENDAR_NOT_FOUND.NO_DATE_COLUMN", wanted.get())
                    : LagoaException.of("CALENDAR_NOT_FOUND.NO_MATCH", String.join(", ", names));
        }
        return calendars.get(0);
    }

    private Match read(TmdlNode table, Language language) {
        Map<String, TmdlNode> columns = new HashMap<>();
        List<TmdlNode> all = table.all("column");
        for (Column<Day> definition : definitions) {
            String name = definition.name().in(language);
            Stream<TmdlNode> bySource = all.stream()
                    .filter(column -> name.equalsIgnoreCase(
                            column.property("sourceColumn").orElse("")));
            Stream<TmdlNode> byName = all.stream().filter(column -> name.equalsIgnoreCase(column.name()));
            Stream.concat(bySource, byName).findFirst().ifPresent(column -> columns.put(definition.id(), column));
        }
        return new Match(table, language, columns);
    }

    private TmdlNode configure(Match calendar) {
        TmdlNode table = calendar.table();
        TmdlNode date =
                Objects.requireNonNull(calendar.columns().get(definitions.get(0).id()));
        if (!date.property("dataType").orElse("dateTime").equalsIgnoreCase("dateTime")) {
            throw LagoaException.of("CALENDAR_NOT_FOUND.NOT_A_DATE", table.file(), date.name());
        }
        List<TmdlNode> children = table.children().stream()
                .map(child -> child.is("column") ? configure(child, child.equals(date), calendar) : child)
                .toList();
        return set(table.withChildren(children), "dataCategory", "Time");
    }

    private TmdlNode configure(TmdlNode column, boolean isDate, Match calendar) {
        TmdlNode configured = set(column, "summarizeBy", "none");
        if (isDate || column.property("isKey").isPresent()) {
            // A table has one key.
            configured = set(configured, "isKey", Boolean.toString(isDate));
        }
        for (Column<Day> definition : definitions) {
            if (column.equals(calendar.columns().get(definition.id()))) {
                String folder = definition.folder().label().in(calendar.language());
                configured = set(configured, "displayFolder", folder);
                if (definition.type() == Column.Type.DATE) {
                    configured =
                            set(configured, "formatString", definition.format().orElseThrow());
                }
                TmdlNode order =
                        definition.sortedBy().map(calendar.columns()::get).orElse(null);
                if (order != null) {
                    configured = set(configured, "sortByColumn", TmdlText.name(order.name()));
                }
            }
        }
        return configured;
    }

    private TmdlNode set(TmdlNode node, String property, String value) {
        Optional<String> before = node.property(property);
        if (before.map(old -> TmdlText.unquote(old, "'")).equals(Optional.of(TmdlText.unquote(value, "'")))) {
            return node;
        }
        changes.add(new Change(Optional.of(node.name()).filter(name -> node.is("column")), property, before, value));
        TmdlStyle style = TmdlStyle.of(List.of(Objects.requireNonNull(files.get(node.file()))));
        String line = TmdlParser.indentation(node.lines().get(0))
                + style.indent()
                + (value.equals("true") ? property : property + ": " + value)
                + style.newline();
        return node.withProperty(new TmdlNode(node.file(), property, "", value, List.of(), List.of(line), List.of()));
    }
}
