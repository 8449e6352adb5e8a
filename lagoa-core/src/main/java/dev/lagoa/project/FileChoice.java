package dev.lagoa.project;

import dev.lagoa.lakehouse.FileLoad;
import dev.lagoa.lakehouse.LoadedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Which of a source's files a write reads, and what its table remembers of them afterwards. */
record FileChoice(List<SourceFiles.Entry> toRead, FileLoad load) {
    static FileChoice all(SourceFiles files) {
        return changed(files, Map.of());
    }

    /** The files that are new or have changed. */
    static FileChoice changed(SourceFiles files, Map<String, LoadedFile> before) {
        List<SourceFiles.Entry> toRead = unknown(files, before);
        Map<String, LoadedFile> after = new TreeMap<>(before);
        toRead.forEach(entry -> after.put(entry.name(), LoadedFile.of(entry.checksum())));
        return new FileChoice(toRead, new FileLoad(files.checksums(), before, after));
    }

    /** The files whose content the table has not had. A corrected one takes the place of its earlier content. */
    static FileChoice once(SourceFiles files, Map<String, LoadedFile> before, Consumer<String> notes) {
        Map<String, String> offered = files.checksums();
        Map<String, LoadedFile> after = new TreeMap<>(before);
        List<SourceFiles.Entry> unknown = unknown(files, before);
        unknown.forEach(entry -> after.remove(entry.name()));
        List<SourceFiles.Entry> toRead = new ArrayList<>();
        for (SourceFiles.Entry entry : unknown) {
            Predicate<LoadedFile> same = file -> file.checksum().equals(entry.checksum());
            Optional<String> holder = find(after, same.and(file -> !file.isCopy()));
            Optional<String> formerHolder = find(before, same.and(file -> !file.isCopy()));
            boolean renamed = formerHolder.isPresent()
                    && (holder.isEmpty()
                            || (holder.equals(formerHolder)
                                    && !offered.containsKey(holder.get())
                                    && !files.stillExists(holder.get())));
            Optional<String> twin =
                    holder.or(() -> before.containsKey(entry.name()) ? Optional.empty() : find(after, same));
            if (renamed) {
                holder.ifPresent(after::remove);
                after.put(entry.name(), before.get(formerHolder.get()));
                notes.accept(
                        "%s was loaded as %s, and is not loaded again".formatted(entry.name(), formerHolder.get()));
            } else if (twin.isPresent()) {
                after.put(entry.name(), LoadedFile.copy(entry.checksum()));
                notes.accept("%s is a copy of %s, and is not loaded".formatted(entry.name(), twin.get()));
            } else {
                after.put(entry.name(), LoadedFile.of(entry.checksum()));
                toRead.add(entry);
            }
        }
        FileLoad load = new FileLoad(offered, before, after);
        load.superseded()
                .keySet()
                .forEach(name -> notes.accept(name + " has changed, so the rows that it brought before are taken out"));
        return new FileChoice(toRead, load);
    }

    private static List<SourceFiles.Entry> unknown(SourceFiles files, Map<String, LoadedFile> before) {
        return files.entries().stream()
                .filter(entry -> {
                    LoadedFile known = before.get(entry.name());
                    return known == null || !known.checksum().equals(entry.checksum());
                })
                .toList();
    }

    private static Optional<String> find(Map<String, LoadedFile> files, Predicate<LoadedFile> wanted) {
        return files.entrySet().stream()
                .filter(entry -> wanted.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
