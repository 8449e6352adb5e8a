package dev.lagoa.lakehouse.log;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
        KernelTable.commit(
                kernel,
                location,
                writeId,
                base.map(StoredTable::internals),
                sameLayout ? Optional.empty() : Optional.of(layout),
                this);
    }

    /** The change that gives a table the files, columns and provenance of another version or table. */
    public static TableChange toMatch(
            Operation operation, Optional<StoredTable> base, StoredTable wanted, Provenance provenance) {
        List<DataFile> present = base.map(StoredTable::dataFiles).orElse(List.of());
        return new TableChange(
                operation,
                wanted.layout(),
                onlyIn(wanted.dataFiles(), present),
                onlyIn(present, wanted.dataFiles()),
                provenance);
    }

    private static List<DataFile> onlyIn(List<DataFile> files, List<DataFile> others) {
        Set<String> shared = others.stream().map(DataFile::path).collect(toSet());
        return files.stream().filter(file -> !shared.contains(file.path())).toList();
    }

    /** @param base the version that it was planned on */
    public static TableChange read(JsonNode json, String tableLocation, Optional<StoredTable> base) {
        Set<String> removed = Set.copyOf(textsOf(json.path("removed")));
        return new TableChange(
                new Operation(
                        json.path("operation").asText(),
                        textsByName(json.path("parameters")),
                        textsByName(json.path("metrics"))),
                new TableLayout(
                        (StructType) DataType.fromJson(json.path("schema").asText()),
                        textsOf(json.path("partitionBy"))),
                json.path("added")
                        .valueStream()
                        .map(file -> DataFile.read(file, tableLocation))
                        .toList(),
                base.stream()
                        .flatMap(table -> table.dataFiles().stream())
                        .filter(file -> removed.contains(file.path()))
                        .toList(),
                Provenance.read(json.path("provenance")));
    }

    public JsonNode json() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("operation", operation.name())
                .put("schema", layout.schema().json());
        operation.parameters().forEach(json.putObject("parameters")::put);
        operation.metrics().forEach(json.putObject("metrics")::put);
        layout.partitionBy().forEach(json.putArray("partitionBy")::add);
        added.stream().map(DataFile::json).forEach(json.putArray("added")::add);
        removed.stream().map(DataFile::path).forEach(json.putArray("removed")::add);
        return json.set("provenance", provenance.json());
    }

    private static List<String> textsOf(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private static Map<String, String> textsByName(JsonNode object) {
        return object.propertyStream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().asText()));
    }

    /** How the history describes a commit, in the words of Delta's own writer. */
    public record Operation(String name, Map<String, String> parameters, Map<String, String> metrics) {
        public static final Operation OPTIMIZE = new Operation("OPTIMIZE", Map.of(), Map.of());

        static final Operation COPY = new Operation("WRITE", Map.of("mode", "Overwrite"), Map.of());

        /** A commit that only brings the table's provenance up to date. */
        public static final Operation RECORD = new Operation("RECORD", Map.of(), Map.of());

        public static Operation write(boolean overwrites, long rows) {
            return new Operation(
                    "WRITE",
                    Map.of("mode", overwrites ? "Overwrite" : "Append"),
                    Map.of("numOutputRows", Long.toString(rows)));
        }

        public static Operation merge(List<String> key, long rows) {
            return new Operation(
                    "MERGE", Map.of("key", String.join(", ", key)), Map.of("numSourceRows", Long.toString(rows)));
        }

        public static Operation restore(long version) {
            return new Operation("RESTORE", Map.of("version", Long.toString(version)), Map.of());
        }

        boolean changesData() {
            return !equals(OPTIMIZE) && !equals(RECORD);
        }
    }
}
