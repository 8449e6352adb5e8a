package dev.lagoa.lakehouse.upkeep;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.log.CommitLog;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.scan.TableCatalog;
import dev.lagoa.lakehouse.staging.WriteFailures;
import dev.lagoa.lakehouse.storage.Lease;
import dev.lagoa.lakehouse.storage.Storage;
import dev.lagoa.lakehouse.write.CommitJournal;
import dev.lagoa.util.Locations;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Removes the files that no retained version and no running write needs. */
public final class Vacuum {
    /** What was removed from a table's folder, or from {@code _staging}. */
    public record Result(String folder, int files, long bytes) {}

    public static final Duration DEFAULT_RETENTION = Duration.ofDays(7);
    static final String LEASE = "vacuum-";

    /** A file that nothing accounts for may be another program's write, still running, until it is this old. */
    private static final Duration LONGEST_FOREIGN_WRITE = Duration.ofDays(1);

    private final TableCatalog catalog;
    private final Instant start = Instant.now();
    private final Duration retention;
    private final boolean dryRun;

    private Vacuum(TableCatalog catalog, Duration retention, boolean dryRun) {
        if (retention.isNegative()) {
            throw new IllegalArgumentException("The time to retain cannot be negative.");
        }
        this.catalog = catalog;
        this.retention = retention;
        this.dryRun = dryRun;
    }

    /** A vacuum that keeps every version that was current within this time. */
    public static Vacuum retaining(Duration retention, TableCatalog catalog) {
        return new Vacuum(catalog, retention, false);
    }

    /** The same vacuum, which only says what it would remove. */
    public Vacuum dryRun() {
        return new Vacuum(catalog, retention, true);
    }

    /** Vacuums these tables or, if there are none, the whole lakehouse. */
    public List<Result> run(List<String> tables) {
        CommitJournal.finishAll(catalog);
        return WriteFailures.explained(catalog, String.join(", ", tables), () -> {
            if (dryRun || !catalog.storage().exists(catalog.location())) {
                return sweep(tables);
            }
            try (Lease unused = catalog.lease(LEASE + UUID.randomUUID())) {
                refuseDuring(catalog, Restore.LEASE, "CONCURRENT_WRITE.RESTORE");
                return sweep(tables);
            }
        });
    }

    /** A restore revives the very files that a vacuum removes, so each takes its lease and then looks for the other. */
    static void refuseDuring(TableCatalog catalog, String lease, String code) throws IOException {
        if (catalog.leaseHolders().stream().anyMatch(holder -> holder.excludes(lease))) {
            throw LagoaException.of(code, catalog);
        }
    }

    private List<Result> sweep(List<String> tables) throws IOException {
        // The lease of a dead write identifies its orphan files, so it is removed after them.
        Set<String> dead = idsOf(catalog.leaseHolders().stream().filter(holder -> !holder.isRunning()));
        List<Result> results = new ArrayList<>();
        List<String> folders = tables.isEmpty()
                ? catalog.folderNames()
                : tables.stream().map(name -> catalog.require(name).name()).toList();
        for (String folder : folders) {
            catalog.engines().checkNotCancelled();
            Result result = remove(folder, unneeded(folder, dead));
            if (result.files() > 0 || catalog.head(folder).isPresent()) {
                results.add(result);
            }
        }
        if (tables.isEmpty()) {
            Result staged = sweepStaging(dead);
            if (staged.files() > 0) {
                results.add(staged);
            }
        }
        return results;
    }

    /** Files are listed, then leases, then the log: a write that ends meanwhile is found in one of the last two. */
    private List<Storage.Entry> unneeded(String folder, Set<String> dead) throws IOException {
        CommitLog log = catalog.logOf(folder);
        List<Storage.Entry> files = dataFilesIn(log.tableLocation());
        List<Lease.Holder> running = catalog.leaseHolders().stream()
                .filter(holder -> holder.isRunning() && !holder.id().startsWith(LEASE))
                .toList();
        Optional<StoredTable> table =
                catalog.find(folder).filter(found -> found.name().equals(folder));
        Set<String> current = table.stream()
                .flatMap(found -> found.dataFiles().stream())
                .map(file -> nameIn(file.path()))
                .collect(toSet());
        Map<String, Long> removedAt = removalTimes(log);
        Set<String> writing = idsOf(running.stream());
        // A running write may be reading any version that was current when it began.
        long cutoff = Stream.concat(
                        Stream.of(start.minus(retention)),
                        running.stream().map(holder -> holder.since().minusSeconds(2)))
                .min(Comparator.naturalOrder())
                .orElseThrow()
                .toEpochMilli();
        List<Storage.Entry> unneeded = new ArrayList<>();
        for (Storage.Entry file : files) {
            String write = DataFile.writeOf(file.name()).orElse("");
            Long removed = removedAt.get(file.name());
            boolean expired = removed != null
                    ? removed <= cutoff
                    : dead.contains(write) || (table.isPresent() && file.modified() <= cutoff && isOld(file));
            if (expired && !current.contains(file.name()) && !writing.contains(write)) {
                unneeded.add(file);
            }
        }
        catalog.storage().list(log.folder()).stream()
                .filter(file -> file.name().startsWith(".") && file.name().endsWith(".tmp") && isOld(file))
                .forEach(unneeded::add);
        return unneeded;
    }

    /** Files are matched by name alone, since file systems differ in how they spell folders. */
    private static Map<String, Long> removalTimes(CommitLog log) {
        Map<String, Long> times = new HashMap<>();
        for (long version : log.versions()) {
            for (JsonNode removal : log.removals(version)) {
                times.merge(
                        nameIn(removal.path("path").asText()),
                        removal.path("deletionTimestamp").asLong(Long.MAX_VALUE),
                        Math::max);
            }
        }
        return times;
    }

    private List<Storage.Entry> dataFilesIn(String folder) throws IOException {
        List<Storage.Entry> files = new ArrayList<>();
        for (Storage.Entry entry : catalog.storage().list(folder)) {
            if (entry.isFolder() && entry.name().contains("=")) {
                files.addAll(dataFilesIn(entry.location()));
            } else if (!entry.isFolder() && entry.name().matches("[^._].*\\.parquet")) {
                files.add(entry);
            }
        }
        return files;
    }

    private Result sweepStaging(Set<String> dead) throws IOException {
        List<Storage.Entry> entries = catalog.storage().list(catalog.stagingLocation());
        Set<String> running = idsOf(catalog.leaseHolders().stream().filter(Lease.Holder::isRunning));
        List<Storage.Entry> files = new ArrayList<>();
        for (Storage.Entry entry : entries) {
            String id = Lease.idOf(entry.name());
            if (!running.contains(id) && (dead.contains(id) || entry.isFolder() || isOld(entry))) {
                files.addAll(entry.isFolder() ? catalog.storage().filesUnder(entry.location()) : List.of(entry));
                if (!dryRun) {
                    catalog.storage().deleteTree(entry.location());
                }
            }
        }
        return resultOf(Locations.name(catalog.stagingLocation()), files);
    }

    private Result remove(String folder, List<Storage.Entry> files) throws IOException {
        if (!dryRun) {
            for (Storage.Entry file : files) {
                catalog.storage().deleteTree(file.location());
            }
        }
        return resultOf(folder, files);
    }

    private boolean isOld(Storage.Entry file) {
        return file.modified() < start.minus(LONGEST_FOREIGN_WRITE).toEpochMilli();
    }

    private static Result resultOf(String folder, List<Storage.Entry> files) {
        return new Result(
                folder,
                files.size(),
                files.stream().mapToLong(Storage.Entry::size).sum());
    }

    private static Set<String> idsOf(Stream<Lease.Holder> holders) {
        return holders.map(Lease.Holder::id).collect(toSet());
    }

    private static String nameIn(String logPath) {
        return Locations.name(URI.create(logPath).getPath());
    }
}
