package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.util.Locations;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.SingleAction;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What makes a table elsewhere hold the same rows as one here: the data files that it lacks, then one log entry. The two
 * keep their own histories, so either may have been rebuilt, vacuumed or compacted since the last copy.
 *
 * @param target the other table, read from a copy of its log
 */
public record TableCopy(StoredTable source, Optional<StoredTable> target) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String COPY_OF = "lagoaCopyOf";
    private static final int PLAIN_WRITER_VERSION = 4;

    /** Who last changed a table's rows or columns. */
    public enum Author {
        /** A copy such as this one. */
        COPY,
        /** A build that ran on the table itself. */
        BUILD,
        OTHER
    }

    /** A change to a table, and for a copy the version that it was a copy of. */
    public record Change(Author author, String copyOf) {}

    /** What a log entry changed; nothing, for upkeep that leaves the rows as they were. */
    public static Optional<Change> changeIn(String entry) throws IOException {
        List<JsonNode> actions =
                JSON.readerFor(JsonNode.class).<JsonNode>readValues(entry).readAll();
        JsonNode info = actions.stream()
                .filter(action -> action.has("commitInfo"))
                .findFirst()
                .orElse(JSON.nullNode())
                .path("commitInfo");
        if (info.has(COPY_OF)) {
            return Optional.of(new Change(Author.COPY, info.get(COPY_OF).asText()));
        }
        boolean changesRows = actions.stream()
                .anyMatch(action -> action.has("metaData")
                        || action.at("/add/dataChange").asBoolean()
                        || action.at("/remove/dataChange").asBoolean());
        Author author = info.path("engineInfo").asText().contains("Lagoa") ? Author.BUILD : Author.OTHER;
        return changesRows ? Optional.of(new Change(author, "")) : Optional.empty();
    }

    /** Names the source's version, among all versions of all tables. */
    public String sourceVersion() {
        return source.snapshot().getMetadata().getId() + "@" + source.version();
    }

    public long nextVersion() {
        return target.map(table -> table.version() + 1).orElse(0L);
    }

    /** Why the copy cannot be made, if one of the tables has Delta features that plain files do not honour. */
    public Optional<String> obstacle() {
        if (!isPlain(source)) {
            return Optional.of(
                    "here it uses Delta features beyond plain files. Copy its rows to a plain table, with CREATE TABLE ... AS, and publish that");
        }
        return target.filter(table -> !isPlain(table)
                        || Boolean.parseBoolean(
                                table.snapshot().getTableProperties().get("delta.appendOnly")))
                .map(table -> "there it uses Delta features that Lagoa does not write. Drop it there first");
    }

    /** The source's data files, by their paths within the table's folder. */
    public Map<String, Path> files() {
        Map<String, Path> files = new LinkedHashMap<>();
        source.files()
                .forEach(file ->
                        files.put(URI.create(file.getPath()).getPath(), Locations.path(source.locationOf(file))));
        return files;
    }

    /** The log entry of {@link #nextVersion}. */
    public String logEntry(Instant now) throws IOException {
        ObjectNode info = JSON.createObjectNode()
                .put("timestamp", now.toEpochMilli())
                .put("operation", "WRITE")
                .put("engineInfo", "Lagoa")
                .put(COPY_OF, sourceVersion())
                // With it, a build on the other table knows which files are loaded and what is unchanged.
                .put(
                        "userMetadata",
                        CommitLog.note(
                                UUID.randomUUID().toString(),
                                Optional.of(source.provenance().withFiles(FileLedger.of(source.loadedFiles())))));
        info.putObject("operationParameters").put("mode", "Overwrite");
        List<Object> lines = new ArrayList<>(List.of(JSON.createObjectNode().set("commitInfo", info)));
        Protocol protocol = source.snapshot().getProtocol();
        if (target.map(table -> table.snapshot().getProtocol().getMinWriterVersion())
                        .orElse(0)
                < protocol.getMinWriterVersion()) {
            lines.add(JsonUtils.rowToJson(SingleAction.createProtocolSingleAction(protocol.toRow())));
        }
        ObjectNode metadata = metadata(source);
        Optional<ObjectNode> before = target.isPresent() ? Optional.of(metadata(target.get())) : Optional.empty();
        metadata.set(
                "id",
                before.map(old -> old.get("id"))
                        .orElse(metadata.textNode(UUID.randomUUID().toString())));
        if (!before.equals(Optional.of(metadata))) {
            lines.add(JSON.createObjectNode().set("metaData", metadata));
        }
        // Files that both have stay, so that Direct Lake reloads only what changed.
        List<AddFile> old = target.map(StoredTable::files).orElse(List.of());
        without(old, source.files())
                .forEach(file -> lines.add(JsonUtils.rowToJson(SingleAction.createRemoveFileSingleAction(
                        file.toRemoveFileRow(true, Optional.of(now.toEpochMilli()))))));
        for (AddFile file : without(source.files(), old).toList()) {
            JsonNode add = JSON.readTree(JsonUtils.rowToJson(SingleAction.createAddFileSingleAction(file.toRow())));
            ((ObjectNode) add.get("add")).put("dataChange", true);
            lines.add(add);
        }
        return lines.stream().map(Object::toString).collect(joining("\n", "", "\n"));
    }

    /** Writes a checkpoint of a table's latest version beside its log entries. */
    public static void checkpoint(Lakehouse lakehouse, String table) throws IOException {
        lakehouse.require(table).snapshot().writeCheckpoint(lakehouse.kernel());
    }

    private static ObjectNode metadata(StoredTable table) throws IOException {
        return (ObjectNode)
                JSON.readTree(JsonUtils.rowToJson(table.snapshot().getMetadata().toRow()));
    }

    private static Stream<AddFile> without(List<AddFile> files, List<AddFile> others) {
        Set<String> paths = others.stream().map(AddFile::getPath).collect(Collectors.toSet());
        return files.stream().filter(file -> !paths.contains(file.getPath()));
    }

    private static boolean isPlain(StoredTable table) {
        Protocol protocol = table.snapshot().getProtocol();
        return protocol.getMinReaderVersion() == 1 && protocol.getMinWriterVersion() <= PLAIN_WRITER_VERSION;
    }
}
