package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** What one commit does to the version of a table that it was planned on. */
record TableChange(
        Operation operation, TableLayout layout, List<DataFile> added, List<DataFile> removed, Provenance provenance) {

    /** @param base the version that it was planned on */
    static TableChange read(JsonNode json, String tableLocation, Optional<StoredTable> base) {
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

    JsonNode json() {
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
    record Operation(String name, Map<String, String> parameters, Map<String, String> metrics) {
        static final Operation OPTIMIZE = new Operation("OPTIMIZE", Map.of(), Map.of());

        /** A commit that only brings the table's provenance up to date. */
        static final Operation RECORD = new Operation("RECORD", Map.of(), Map.of());

        static Operation write(WriteOptions options, long rows) {
            if (options.mode() == WriteMode.MERGE && !options.replaces()) {
                return new Operation(
                        "MERGE",
                        Map.of("key", String.join(", ", options.key())),
                        Map.of("numSourceRows", Long.toString(rows)));
            }
            return new Operation(
                    "WRITE",
                    Map.of("mode", options.replaces() ? "Overwrite" : "Append"),
                    Map.of("numOutputRows", Long.toString(rows)));
        }

        static Operation restore(long version) {
            return new Operation("RESTORE", Map.of("version", Long.toString(version)), Map.of());
        }

        boolean changesData() {
            return !equals(OPTIMIZE) && !equals(RECORD);
        }
    }
}
