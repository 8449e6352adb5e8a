package dev.lagoa.lakehouse;

import com.google.common.collect.Maps;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a write does to the list of files that a table has loaded, by name.
 *
 * @param offered the checksum of each file that the write looked at
 */
public record FileLoad(Map<String, String> offered, Map<String, LoadedFile> before, Map<String, LoadedFile> after) {
    /** The files whose rows must go, since a corrected file takes their place. */
    public Map<String, LoadedFile> superseded() {
        Set<String> kept = new HashSet<>();
        after.values().stream().filter(file -> !file.isCopy()).forEach(file -> kept.add(file.checksum()));
        return Maps.filterValues(before, file -> !file.isCopy() && !kept.contains(file.checksum()));
    }

    /** The same load, with the rows that each checksum brought. */
    FileLoad counted(Map<String, Long> rows) {
        Map<String, LoadedFile> counted = new TreeMap<>(after);
        counted.replaceAll((name, file) -> file.isCopy()
                ? file
                : new LoadedFile(file.checksum(), false, rows.getOrDefault(file.checksum(), file.rows())));
        return new FileLoad(offered, before, counted);
    }

    /** The list after this load, if what others have loaded meanwhile has nothing to do with it. */
    Optional<Map<String, LoadedFile>> onTopOf(Map<String, LoadedFile> current) {
        Set<String> checksums = new HashSet<>(offered.values());
        superseded().values().forEach(file -> checksums.add(file.checksum()));
        Map<String, LoadedFile> theirs = concerning(current, checksums);
        if (!theirs.equals(concerning(before, checksums))) {
            return Optional.empty();
        }
        Map<String, LoadedFile> whole = new TreeMap<>(current);
        whole.keySet().removeAll(theirs.keySet());
        whole.putAll(concerning(after, checksums));
        return Optional.of(whole);
    }

    private Map<String, LoadedFile> concerning(Map<String, LoadedFile> files, Set<String> checksums) {
        return Maps.filterEntries(
                files,
                entry -> offered.containsKey(entry.getKey())
                        || checksums.contains(entry.getValue().checksum()));
    }
}
