package dev.lagoa.files.schema;

import com.google.common.collect.Maps;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.files.ColumnNames;
import dev.lagoa.files.ReadOptions;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Refuses a file that lacks a known column and brings an unknown one. Most often it is one column spelt in two ways, and
 * the file's rows would drop out of that column's total.
 */
public final class RenamedHeaders {
    /** Some columns that were seen together, by key, and where. */
    private record Seen(Message place, Map<String, String> headers) {
        static Seen of(Message place, List<String> headers) {
            Map<String, String> byKey = new LinkedHashMap<>();
            headers.forEach(header -> byKey.putIfAbsent(ColumnNames.key(header), header));
            return new Seen(place, byKey);
        }
    }

    private RenamedHeaders() {}

    public static void check(List<FileTraits> files, SourceHistory history, ReadOptions options) {
        List<FileTraits> filled = files.stream().filter(file -> !file.isEmpty()).toList();
        List<Seen> seen = filled.stream()
                .map(file -> Seen.of(Message.verbatim(file.file().name()), file.headers()))
                .toList();
        Seen table = Seen.of(Message.of("PART.STORED_TABLE"), history.headers());
        if (history.accumulates()) {
            check(Stream.concat(Stream.of(table), seen.stream()).toList(), options);
        } else if (!filled.isEmpty()) {
            check(seen, options);
            List<String> all =
                    filled.stream().flatMap(file -> file.headers().stream()).toList();
            check(List.of(table, Seen.of(seen.get(seen.size() - 1).place(), all)), options);
        }
    }

    /** Two columns that any one file has both of are not one, so the order of the files does not matter. */
    private static void check(List<Seen> all, ReadOptions options) {
        Set<Set<String>> shapes = new HashSet<>();
        List<Seen> distinct =
                all.stream().filter(seen -> shapes.add(seen.headers().keySet())).toList();
        Map<String, BitSet> holders = new LinkedHashMap<>();
        for (int i = 0; i < distinct.size(); i++) {
            for (String key : distinct.get(i).headers().keySet()) {
                holders.computeIfAbsent(key, unused -> new BitSet()).set(i);
            }
        }
        holders.keySet().removeIf(options::isColumnOfItsOwn);
        holders.values().removeIf(files -> files.cardinality() == distinct.size());
        holders.forEach((known, withKnown) -> holders.forEach((brought, withBrought) -> {
            if (!withKnown.intersects(withBrought)) {
                throw refusal(
                        distinct.get(withKnown.nextSetBit(0)),
                        known,
                        distinct.get(withBrought.nextSetBit(0)),
                        brought,
                        holders.keySet());
            }
        }));
    }

    private static LagoaException refusal(
            Seen earlier, String knownKey, Seen later, String broughtKey, Set<String> open) {
        if (later.headers().size() > 1
                && Collections.disjoint(
                        earlier.headers().keySet(), later.headers().keySet())) {
            return LagoaException.of("UNRELATED_FILES.NO_COMMON_COLUMN", later.place(), earlier.place());
        }
        Collection<String> lacked = Maps.filterKeys(
                        earlier.headers(),
                        key -> open.contains(key) && !later.headers().containsKey(key))
                .values();
        Collection<String> unknown = Maps.filterKeys(
                        later.headers(),
                        key -> open.contains(key) && !earlier.headers().containsKey(key))
                .values();
        if (lacked.size() > 1 || unknown.size() > 1) {
            return LagoaException.of(
                    "COLUMNS_CHANGED.SEVERAL_HEADERS",
                    later.place(),
                    String.join("', '", lacked),
                    earlier.place(),
                    String.join("', '", unknown));
        }
        String known = earlier.headers().get(knownKey);
        String brought = later.headers().get(broughtKey);
        return LagoaException.of("COLUMNS_CHANGED.ONE_HEADER", later.place(), known, earlier.place(), brought);
    }
}
