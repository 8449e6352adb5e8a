package dev.lagoa.build.tables;

import dev.lagoa.build.append.AppendState;
import dev.lagoa.engine.plan.Volatility;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Secrets;
import dev.lagoa.ingest.SourceFiles;
import dev.lagoa.ingest.SourceLoad;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.LakehouseView;
import dev.lagoa.lakehouse.TableHead;
import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.project.CalendarTable;
import dev.lagoa.project.ProjectTable;
import dev.lagoa.util.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares what a table depends on now with what its last build recorded. It starts neither engine. */
public final class Freshness {
    public static final String LAGOA_VERSION =
            String.valueOf(Freshness.class.getPackage().getImplementationVersion());

    private final LakehouseView tables;
    private final Lakehouse lakehouse;
    private final BuildOptions options;
    private final String environment;
    private final Map<String, Optional<TableHead>> heads = new HashMap<>();
    private final Map<String, Optional<BuildRecord>> records = new HashMap<>();
    private final Map<String, SourceFiles> sourceFiles = new HashMap<>();
    private final Map<String, String> fileDigests = new HashMap<>();

    /** @param tables the inputs, as the build has left them so far */
    public Freshness(LakehouseView tables, EngineSettings settings, BuildOptions options) {
        this.tables = tables;
        this.lakehouse = tables.lakehouse();
        this.options = options;
        Map<String, String> sparks = new TreeMap<>(settings.conf());
        sparks.keySet().removeIf(key -> key.startsWith("duckdb."));
        // Their digest goes into each commit, where a password could be guessed from it.
        sparks.entrySet().removeIf(setting -> Secrets.isSetting(setting.getKey(), setting.getValue()));
        this.environment = LAGOA_VERSION + " " + settings.ansi() + " " + sparks;
    }

    /** The table as it was when this build first looked. */
    public Optional<TableHead> head(ProjectTable table) {
        return heads.computeIfAbsent(table.name(), lakehouse::head);
    }

    /** Listed before they are read, so a file that changes in between is built again next time. */
    SourceFiles files(ProjectTable.Source source) {
        return sourceFiles.computeIfAbsent(
                source.name(),
                unused -> keepsRowsOfGoneFiles(source)
                        ? SourceFiles.listIfAny(source.files(), lakehouse)
                        : SourceFiles.list(source.files(), lakehouse));
    }

    /** The tables that its query and checks read, if they are still those of its last build. */
    public Optional<List<String>> recordedInputs(ProjectTable table) {
        return recordOf(table)
                .filter(last -> last.rows().text().equals(textOf(table))
                        && last.checks().text().equals(checksTextOf(table)))
                .map(last -> Stream.of(last.rows(), last.checks())
                        .flatMap(reading -> reading.tables().keySet().stream())
                        .toList());
    }

    /** Why the table's rows must be computed, with its inputs as they are at this moment. */
    Optional<String> reasonForRows(ProjectTable table) {
        if (options.fullRefresh()) {
            return Optional.of("full refresh");
        }
        Optional<BuildRecord> recorded = recordOf(table);
        if (recorded.isEmpty()) {
            return Optional.of(head(table).isEmpty() ? "new" : "no build has written it");
        }
        BuildRecord last = recorded.get();
        if (!last.rows().text().equals(textOf(table))) {
            return Optional.of(table instanceof ProjectTable.Sql ? "its SQL changed" : "its settings changed");
        }
        if (!last.files().equals(filesOf(table))) {
            return Optional.of("its files changed");
        }
        if (last.mode().filter(mode -> mode != table.options().mode()).isPresent()) {
            return Optional.of("its mode changed");
        }
        // What a user has added to or taken from an appended table is not the query's to undo.
        return changeIn(last.rows()).or(() -> isAppendingQuery(table) ? Optional.empty() : changeAround(table, last));
    }

    /** Why the table must be looked at, if only to check the rows that it has and record that. */
    public Optional<String> reason(ProjectTable table) {
        return reasonForRows(table).or(() -> {
            BuildRecord last = recordOf(table).orElseThrow();
            return last.checks().text().equals(checksTextOf(table))
                    ? changeIn(last.checks()).or(() -> changeAround(table, last))
                    : Optional.of("its checks changed");
        });
    }

    /** What a query is about to read. */
    BuildRecord.Reading rowsReading(ProjectTable table, List<String> inputs, Volatility volatility) {
        return reading(textOf(table), inputs, volatility);
    }

    /** What the table's rows were computed from, when they stay. */
    BuildRecord.Reading lastRowsReading(ProjectTable table) {
        return recordOf(table).orElseThrow().rows();
    }

    BuildRecord newRecord(
            ProjectTable table,
            BuildRecord.Reading rows,
            Optional<AppendState> append,
            List<String> checkInputs,
            Volatility checks) {
        return new BuildRecord(
                rows,
                reading(checksTextOf(table), checkInputs, checks),
                filesOf(table),
                settingsOf(table),
                Optional.of(table.options().mode()),
                append);
    }

    private static boolean isAppendingQuery(ProjectTable table) {
        return table instanceof ProjectTable.Sql && table.options().mode() == WriteMode.APPEND;
    }

    private String stampOf(String input) {
        return tables.stamp(input).orElse("");
    }

    private BuildRecord.Reading reading(String text, List<String> inputs, Volatility volatility) {
        Map<String, String> stamps = new TreeMap<>();
        inputs.forEach(input -> stamps.put(input, stampOf(input)));
        String today = switch (volatility) {
            case NEVER -> "";
            case DAILY -> options.today().toString();
            case ALWAYS -> BuildRecord.ALWAYS;
        };
        return new BuildRecord.Reading(text, stamps, today);
    }

    private Optional<String> changeIn(BuildRecord.Reading last) {
        if (last.today().equals(BuildRecord.ALWAYS)) {
            return Optional.of("it reads the clock, random numbers or files");
        }
        if (!last.today().isEmpty() && !last.today().equals(options.today().toString())) {
            return Optional.of("it depends on today");
        }
        return last.tables().entrySet().stream()
                .filter(input -> !stampOf(input.getKey()).equals(input.getValue()))
                .findFirst()
                .map(input -> input.getKey() + " changed");
    }

    private Optional<String> changeAround(ProjectTable table, BuildRecord last) {
        if (!last.settings().equals(settingsOf(table))) {
            return Optional.of("its settings, or Lagoa's, changed");
        }
        return head(table).filter(head -> head.provenance().edited()).map(unused -> "something else wrote to it");
    }

    Optional<BuildRecord> recordOf(ProjectTable table) {
        return records.computeIfAbsent(
                table.name(),
                unused -> head(table).flatMap(head -> head.provenance().build()).map(BuildRecord::read));
    }

    /** Its folder may then be empty, unless its paths are new and may be mistyped. */
    private boolean keepsRowsOfGoneFiles(ProjectTable.Source source) {
        return !options.writeOptionsOf(source).replaces()
                && head(source)
                        .filter(head -> SourceLoad.hasHadFilesFrom(source.files(), head))
                        .isPresent();
    }

    private static String textOf(ProjectTable table) {
        List<String> texts = new ArrayList<>();
        if (table instanceof ProjectTable.Sql sql) {
            // Git changes line ends from one machine to the next.
            texts.add(sql.text().replace("\r\n", "\n").strip());
        } else if (table instanceof ProjectTable.Calendar calendar) {
            texts.add("calendar");
            if (calendar.table() instanceof CalendarTable.Dates dates) {
                dates.related().forEach(entry -> texts.add(entry.from() + " -> " + entry.to()));
            }
        }
        return Digests.of(texts);
    }

    private static String checksTextOf(ProjectTable table) {
        return Digests.of(List.of(table.section().checksText()));
    }

    private String settingsOf(ProjectTable table) {
        return Digests.of(List.of(table.section().text(), environment));
    }

    private String filesOf(ProjectTable table) {
        return fileDigests.computeIfAbsent(table.name(), unused -> {
            try {
                if (table instanceof ProjectTable.Source source) {
                    return files(source).digest();
                }
                return table instanceof ProjectTable.Calendar calendar
                                && calendar.table() instanceof CalendarTable.Dates dates
                                && dates.section().holidaysFile().isPresent()
                        ? digestOf(dates.section().holidaysFile().get())
                        : "";
            } catch (IOException | LagoaException e) {
                // Building the table will say what is wrong.
                return "unreadable";
            }
        });
    }

    private static String digestOf(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return Digests.of(content);
        }
    }
}
