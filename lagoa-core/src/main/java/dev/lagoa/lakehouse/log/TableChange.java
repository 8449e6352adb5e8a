package dev.lagoa.lakehouse.log;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.util.Json;
import io.delta.kernel.engine.Engine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** What one commit does to the version of a table that it was planned on. */
public record TableChange(
        Operation operation, TableLayout layout, List<DataFile> added, List<DataFile> removed, Provenance provenance) {

    /** Tries to make it the version after {@code base}, and throws if another writer has taken that. */
    public void commit(Engine kernel, String location, String writeId, Optional<StoredTable> base) {
        boolean sameLayout = base.filter(table -> table.layout().equals(layout)).isPresent();
        Optional<TableLayout> newLayout = sameLayout ? Optional.empty() : Optional.of(layout);
        KernelTable.commit(kernel, location, writeId, base.map(StoredTable::internals), newLayout, this);
    }

    /** The change that gives a table the files, columns and provenance of another version or table. */
    public static TableChange toMatch(
            Operation operation, Optional<StoredTable> base, StoredTable wanted, Provenance provenance) {
        List<DataFile> present = base.map(StoredTable::dataFiles).orElse(List.of());
        List<DataFile> files = wanted.dataFiles();
        return new TableChange(operation, wanted.layout(), onlyIn(files, present), onlyIn(present, files), provenance);
    }

    private static List<DataFile> onlyIn(List<DataFile> files, List<DataFile> others) {
        Set<String> shared = others.stream().map(DataFile::path).collect(toSet());
        return files.stream().filter(file -> !shared.contains(file.path())).toList();
    }

    /** @param base the version that it was planned on */
    public static TableChange read(JsonNode json, String tableLocation, Optional<StoredTable> base) {
        Set<String> removed = Set.copyOf(Json.texts(json.path("removed")));
        Operation operation = new Operation(
                json.path("operation").asText(),
                Json.fields(json.path("parameters"), JsonNode::asText),
                Json.fields(json.path("metrics"), JsonNode::asText));
        StructType schema = (StructType) DataType.fromJson(json.path("schema").asText());
        List<DataFile> present = base.map(StoredTable::dataFiles).orElse(List.of());
        return new TableChange(
                operation,
                new TableLayout(schema, Json.texts(json.path("partitionBy"))),
                json.path("added")
                        .valueStream()
                        .map(file -> DataFile.read(file, tableLocation))
                        .toList(),
                present.stream().filter(file -> removed.contains(file.path())).toList(),
                Provenance.read(json.path("provenance")));
    }

    public JsonNode json() {
        ObjectNode json = Json.object()
                .put("operation", operation.name())
                .put("schema", layout.schema().json());
        operation.parameters().forEach(json.putObject("parameters")::put);
        operation.metrics().forEach(json.putObject("metrics")::put);
        layout.partitionBy().forEach(json.putArray("partitionBy")::add);
        added.stream().map(DataFile::json).forEach(json.putArray("added")::add);
        removed.stream().map(DataFile::path).forEach(json.putArray("removed")::add);
        return json.set("provenance", provenance.json());
    }

    /** How the history describes a commit, in the words of Delta's own writer. */
    public record Operation(String name, Map<String, String> parameters, Map<String, String> metrics) {
        public static final Operation OPTIMIZE = new Operation("OPTIMIZE", Map.of(), Map.of());

        public static final Operation ADD_COLUMNS = new Operation("ADD COLUMNS", Map.of(), Map.of());
        static final Operation COPY = new Operation("WRITE", Map.of("mode", "Overwrite"), Map.of());

        /** A commit that only brings the table's provenance up to date. */
        public static final Operation RECORD = new Operation("RECORD", Map.of(), Map.of());

        public static Operation write(boolean overwrites, long rows) {
            String mode = overwrites ? "Overwrite" : "Append";
            return new Operation("WRITE", Map.of("mode", mode), Map.of("numOutputRows", Long.toString(rows)));
        }

        public static Operation merge(List<String> key, long rows) {
            return new Operation(
                    "MERGE", Map.of("key", String.join(", ", key)), Map.of("numSourceRows", Long.toString(rows)));
        }

        public static Operation restore(long version) {
            return new Operation("RESTORE", Map.of("version", Long.toString(version)), Map.of());
        }

        public boolean overwrites() {
            return "Overwrite".equals(parameters.get("mode"));
        }

        boolean changesData() {
            return !equals(OPTIMIZE) && !equals(RECORD);
        }
    }
}
