package dev.lagoa.fabric;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.util.Json;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Checks requests against Microsoft's OpenAPI files. */
final class OpenApi {
    private static final JsonSchemaFactory SCHEMAS = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V4);
    private static final Map<URI, JsonNode> DOCUMENTS = new ConcurrentHashMap<>();
    private static final Map<URI, com.networknt.schema.JsonSchema> COMPILED = new ConcurrentHashMap<>();

    private record Operation(Pattern path, String method, URI location) {}

    private final List<Operation> operations = new ArrayList<>();

    OpenApi() {
        for (String folder :
                List.of("platform", "lakehouse", "semanticModel", "report", "sparkjobdefinition", "../powerbi-rest")) {
            URI file = Prerequisites.shared("specs/fabric-rest")
                    .resolve(folder)
                    .resolve("swagger.json")
                    .normalize()
                    .toUri();
            JsonNode document = at(file);
            document.get("paths")
                    .properties()
                    .forEach(path -> path.getValue().fieldNames().forEachRemaining(method -> {
                        String pattern = (document.path("basePath").asText("") + path.getKey())
                                .replaceAll("\\{\\w+Id}", "[0-9a-f-]{36}")
                                .replaceAll("\\{\\w+}", "[^/]+");
                        String pointer =
                                Service.encode("/paths/" + path.getKey().replace("/", "~1") + "/" + method);
                        operations.add(new Operation(
                                Pattern.compile(pattern),
                                method.toUpperCase(Locale.ROOT),
                                file.resolve("#" + pointer)));
                    }));
        }
    }

    /** What is wrong with a request. */
    List<String> faults(String method, String path, Set<String> query, JsonNode body) {
        Optional<Operation> operation = operations.stream()
                .filter(known -> known.method().equals(method)
                        && known.path().matcher(path).matches())
                .findFirst();
        if (operation.isEmpty()) {
            return List.of("no such operation");
        }
        URI location = operation.get().location();
        List<String> faults = new ArrayList<>();
        Set<String> unknown = new HashSet<>(query);
        for (JsonNode parameter : at(location).path("parameters")) {
            unknown.remove(parameter.path("name").asText());
            if (parameter.path("in").asText().equals("body")
                    && (parameter.path("required").asBoolean() || !body.isMissingNode())) {
                check(location.resolve(parameter.at("/schema/$ref").asText()), body, faults);
            }
        }
        unknown.forEach(name -> faults.add("unknown parameter " + name));
        // The file requires this of every refresh, while its prose forbids it in one that can be polled.
        faults.removeIf(fault -> fault.contains("notifyOption"));
        return faults;
    }

    /** Validates a value, then follows what JSON Schema does not know: subtypes, and that no other property is allowed. */
    private static void check(URI declared, JsonNode value, List<String> faults) {
        URI schema = subtype(declared, value);
        COMPILED.computeIfAbsent(schema, key -> SCHEMAS.getSchema(SchemaLocation.of(key.toString())))
                .validate(value)
                .forEach(fault -> faults.add(fault.getMessage()));
        Map<String, Map.Entry<URI, JsonNode>> known = new HashMap<>();
        addProperties(schema, known);
        value.properties().forEach(field -> {
            Map.Entry<URI, JsonNode> property = known.get(field.getKey());
            if (property == null) {
                faults.add("unknown property " + field.getKey());
            } else if (property.getValue().has("$ref")) {
                check(property.getKey().resolve(property.getValue().get("$ref").asText()), field.getValue(), faults);
            } else if (property.getValue().path("items").has("$ref")) {
                field.getValue()
                        .forEach(item -> check(
                                property.getKey()
                                        .resolve(property.getValue()
                                                .at("/items/$ref")
                                                .asText()),
                                item,
                                faults));
            }
        });
    }

    private static URI subtype(URI schema, JsonNode value) {
        String kind = value.path(at(schema).path("discriminator").asText()).asText();
        return at(schema.resolve("#/definitions"))
                .propertyStream()
                .filter(definition -> !kind.isEmpty()
                        && definition
                                .getValue()
                                .path("x-ms-discriminator-value")
                                .asText()
                                .equals(kind))
                .map(definition -> schema.resolve("#/definitions/" + definition.getKey()))
                .findFirst()
                .orElse(schema);
    }

    private static void addProperties(URI schema, Map<String, Map.Entry<URI, JsonNode>> known) {
        at(schema)
                .path("allOf")
                .forEach(parent ->
                        addProperties(schema.resolve(parent.get("$ref").asText()), known));
        at(schema)
                .path("properties")
                .properties()
                .forEach(property -> known.put(property.getKey(), Map.entry(schema, property.getValue())));
        // This one property is declared as any object, with its subtypes described beside it.
        known.computeIfPresent(
                "occurrence",
                (name, any) -> Map.entry(schema, Json.object().put("$ref", "#/definitions/MonthlyOccurrence")));
    }

    private static JsonNode at(URI location) {
        JsonNode document =
                DOCUMENTS.computeIfAbsent(URI.create(location.toString().replaceFirst("#.*", "")), file -> {
                    try {
                        return Json.mapper().readTree(new File(file));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        return document.at(Objects.requireNonNullElse(location.getFragment(), ""));
    }
}
