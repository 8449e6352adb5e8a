package dev.lagoa.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.engine.Engines;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.log.TableCopy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;

/** A snapshot of a table's folder in OneLake, and the upload that makes it equal the local table. */
final class RemoteTable {
    private static final String LOG = "_delta_log/";
    private static final Pattern ENTRY = Pattern.compile(LOG + "(\\d{20})\\.json");
    private static final Pattern CHECKPOINT = Pattern.compile(LOG + "(\\d{20})\\.checkpoint\\.parquet");
    private static final int CHECKPOINT_INTERVAL = 10;

    private final OneLake lake;
    private final String folder;
    private final StoredTable source;
    private final SortedMap<String, Long> files;
    private final Path mirror;
    private final Lakehouse mirrored;
    private final Optional<TableCopy.Change> lastChange;

    RemoteTable(OneLake lake, String tablesFolder, StoredTable source, Engines engines) throws IOException {
        this.lake = lake;
        this.folder = tablesFolder + "/" + source.name() + "/";
        this.source = source;
        this.files = lake.list(tablesFolder + "/" + source.name());
        Path root = engines.scratchPath();
        this.mirror = root.resolve("Tables").resolve(source.name());
        this.mirrored = Lakehouse.open(root.toString(), engines);
        this.lastChange = readLastChange();
    }

    String name() {
        return source.name();
    }

    /** Who last changed its rows; nobody, if there is no table yet. */
    Optional<TableCopy.Author> author() {
        return lastChange.map(TableCopy.Change::author);
    }

    String sourceVersion() {
        return new TableCopy(source, Optional.empty()).sourceVersion();
    }

    boolean isCurrent() {
        return lastChange.map(TableCopy.Change::copyOf).equals(Optional.of(sourceVersion()));
    }

    /** Reads the rest of the log, and refuses a copy that cannot be made. */
    TableCopy prepare() throws IOException {
        String from = LOG + "%020d".formatted(versions(CHECKPOINT).max().orElse(0));
        for (String file : files.tailMap(from).keySet()) {
            if (file.matches(LOG + "\\d{20}(\\.json|\\.checkpoint\\.[\\w.-]+)")) {
                download(file);
            }
        }
        TableCopy copy = new TableCopy(source, mirrored.find(name()));
        copy.obstacle().ifPresent(reason -> {
            throw LagoaException.of("CANNOT_PUBLISH.TABLE", name(), reason);
        });
        return copy;
    }

    /** Uploads the data files that are missing and then the log entry, and gives the number of files. */
    int upload(TableCopy copy, Instant now) throws IOException {
        int uploaded = 0;
        for (Map.Entry<String, Path> file : copy.files().entrySet()) {
            if (files.getOrDefault(file.getKey(), -1L) != Files.size(file.getValue())) {
                lake.upload(folder + file.getKey(), file.getValue());
                uploaded++;
            }
        }
        String entry = LOG + "%020d.json".formatted(copy.nextVersion());
        byte[] content = copy.logEntry(now).getBytes(UTF_8);
        if (!lake.putIfAbsent(folder + entry, content)
                && !Arrays.equals(content, lake.read(folder + entry).orElse(null))) {
            throw LagoaException.of("CONCURRENT_WRITE.IN_FABRIC", name());
        }
        if (copy.nextVersion() - versions(CHECKPOINT).max().orElse(0) >= CHECKPOINT_INTERVAL) {
            FileUtils.writeByteArrayToFile(mirror.resolve(entry).toFile(), content);
            mirrored.require(name()).writeCheckpoint();
            for (String file : List.of(entry.replace(".json", ".checkpoint.parquet"), LOG + "_last_checkpoint")) {
                lake.replace(folder + file, new ByteArrayInputStream(Files.readAllBytes(mirror.resolve(file))));
            }
        }
        return uploaded;
    }

    private Optional<TableCopy.Change> readLastChange() throws IOException {
        for (long version :
                versions(ENTRY).boxed().sorted(Comparator.reverseOrder()).toList()) {
            Optional<TableCopy.Change> change =
                    TableCopy.changeIn(Files.readString(download(LOG + "%020d.json".formatted(version))));
            if (change.isPresent()) {
                return change;
            }
        }
        // An interrupted publish leaves data files of Lagoa's with no log.
        boolean foreign = files.keySet().stream().anyMatch(file -> !file.matches("(.*/)?\\.?lagoa-[^/]*"))
                && !new TableCopy(source, Optional.empty())
                        .files()
                        .keySet()
                        .containsAll(files.keySet().stream()
                                .filter(file -> !file.endsWith(".tmp"))
                                .toList());
        return foreign ? Optional.of(new TableCopy.Change(TableCopy.Author.OTHER, "")) : Optional.empty();
    }

    private Path download(String file) throws IOException {
        Path copy = mirror.resolve(file);
        if (!Files.exists(copy)) {
            FileUtils.writeByteArrayToFile(
                    copy.toFile(), lake.read(folder + file).orElseThrow(() -> new NoSuchFileException(folder + file)));
        }
        return copy;
    }

    private LongStream versions(Pattern kind) {
        return files.keySet().stream()
                .map(kind::matcher)
                .filter(Matcher::matches)
                .mapToLong(match -> Long.parseLong(match.group(1)));
    }
}
