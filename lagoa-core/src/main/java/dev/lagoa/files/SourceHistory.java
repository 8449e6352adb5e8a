package dev.lagoa.files;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructType;

/**
 * What a table knows of the files that it loaded before.
 *
 * @param types the columns whose types are kept
 * @param headers the columns that the files are expected to have
 * @param accumulates whether the earlier files' rows stay beside the new ones
 * @param endings by name, how each file that is expected to have a final line break ended before
 */
public record SourceHistory(
        StructType types,
        List<String> headers,
        Notation notation,
        boolean accumulates,
        Map<String, LastValue> endings) {

    /** A table of which only these types are known. */
    public static SourceHistory of(StructType types) {
        return new SourceHistory(types, List.of(), Notation.UNKNOWN, false, Map.of());
    }

    /** The notation of the source, once it has files that prove this much. */
    Notation with(Notation found) {
        return accumulates ? notation.and(found) : notation.replacedBy(found);
    }
}
