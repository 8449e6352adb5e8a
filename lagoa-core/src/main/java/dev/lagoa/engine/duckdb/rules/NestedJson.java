package dev.lagoa.engine.duckdb.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.DuckTypes;
import dev.lagoa.engine.duckdb.DuckValues;
import dev.lagoa.util.Lazy;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Arrays, maps and structs as JSON whose leaves are all text, so that no digit is lost. A map is a list of entries. */
final class NestedJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Lazy<ObjectMapper> MAPPER =
            new Lazy<>(() -> new ObjectMapper(com.fasterxml.jackson.core.JsonFactory.builder()
                    .streamReadConstraints(com.fasterxml.jackson.core.StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build()));

    private NestedJson() {}

    static String send(String sql, DataType type) {
        return "CAST(to_json(" + withTextLeaves(sql, type) + ") AS VARCHAR)";
    }

    static String receive(String sql, DataType type) {
        return withTypedLeaves("CAST(CAST(" + sql + " AS JSON) AS " + textType(type) + ")", type);
    }

    static Object parse(String json, DataType type) {
        return requireNonNull(value(Uncheck.get(() -> MAPPER.get().readTree(json)), type));
    }

    static String format(Object value, DataType type) {
        return node(value, type).toString();
    }

    private static String withTextLeaves(String sql, DataType type) {
        if (type instanceof ArrayType array) {
            return DuckValues.each(sql, item -> withTextLeaves(item, array.elementType()));
        }
        if (type instanceof MapType map) {
            return withTextLeaves("map_entries(" + sql + ")", DuckValues.entries(map));
        }
        if (type instanceof StructType struct) {
            return DuckValues.eachField(sql, struct, NestedJson::withTextLeaves);
        }
        return "CAST(" + UdfValueCodec.send(sql, type) + " AS VARCHAR)";
    }

    private static String withTypedLeaves(String sql, DataType type) {
        if (type instanceof ArrayType array) {
            return DuckValues.each(sql, item -> withTypedLeaves(item, array.elementType()));
        }
        if (type instanceof MapType map) {
            return "map_from_entries(" + withTypedLeaves(sql, DuckValues.entries(map)) + ")";
        }
        if (type instanceof StructType struct) {
            return DuckValues.eachField(sql, struct, NestedJson::withTypedLeaves);
        }
        String encodedType = type instanceof DecimalType
                ? DuckTypes.name(type)
                : UdfValueCodec.of(type).kind().name();
        return UdfValueCodec.receive("CAST(" + sql + " AS " + encodedType + ")", type);
    }

    private static String textType(DataType type) {
        if (type instanceof ArrayType array) {
            return textType(array.elementType()) + "[]";
        }
        if (type instanceof MapType map) {
            return textType(DuckValues.entries(map));
        }
        if (type instanceof StructType struct) {
            String fields =
                    DuckSql.list(struct, field -> DuckSql.name(field.name()) + " " + textType(field.dataType()));
            return "STRUCT(" + fields + ")";
        }
        return "VARCHAR";
    }

    private static @Nullable Object value(JsonNode node, DataType type) {
        if (node.isNull()) {
            return null;
        }
        if (type instanceof ArrayType array) {
            return items(node, UnaryOperator.identity(), array.elementType());
        }
        if (type instanceof MapType map) {
            return new ArrayBasedMapData(
                    items(node, entry -> entry.get("key"), map.keyType()),
                    items(node, entry -> entry.get("value"), map.valueType()));
        }
        if (type instanceof StructType struct) {
            return new GenericInternalRow(Arrays.stream(struct.fields())
                    .map(field -> value(node.get(field.name()), field.dataType()))
                    .toArray());
        }
        return UdfValueCodec.parse(node.textValue(), type);
    }

    private static ArrayData items(JsonNode list, UnaryOperator<JsonNode> part, DataType type) {
        return new GenericArrayData(
                list.valueStream().map(item -> value(part.apply(item), type)).toArray());
    }

    private static JsonNode node(@Nullable Object value, DataType type) {
        if (value == null) {
            return NODES.nullNode();
        }
        if (type instanceof StructType struct) {
            ObjectNode fields = NODES.objectNode();
            for (int i = 0; i < struct.size(); i++) {
                fields.set(struct.fields()[i].name(), item((InternalRow) value, i, struct.fields()[i].dataType()));
            }
            return fields;
        }
        ArrayNode items = NODES.arrayNode();
        if (type instanceof ArrayType array && value instanceof ArrayData data) {
            IntStream.range(0, data.numElements()).forEach(i -> items.add(item(data, i, array.elementType())));
            return items;
        }
        if (type instanceof MapType map && value instanceof MapData data) {
            for (int i = 0; i < data.numElements(); i++) {
                ObjectNode entry = items.addObject();
                entry.set("key", item(data.keyArray(), i, map.keyType()));
                entry.set("value", item(data.valueArray(), i, map.valueType()));
            }
            return items;
        }
        return NODES.textNode(UdfValueCodec.format(value, type));
    }

    private static JsonNode item(SpecializedGetters values, int position, DataType type) {
        return node(values.isNullAt(position) ? null : values.get(position, type), type);
    }
}
