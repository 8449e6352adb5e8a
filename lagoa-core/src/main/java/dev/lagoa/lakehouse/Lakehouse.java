package dev.lagoa.lakehouse;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import dev.lagoa.util.Locations;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** A folder of Delta tables in Fabric's layout, {@code Tables/NAME}. Table names ignore case, as in Spark. */
public final class Lakehouse implements LakehouseView {
    private static final Pattern TABLE_NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_ -]{0,127}(?<! )");

    /** A lakehouse in Fabric may keep its tables in a schema. */
    private static final Pattern IN_SCHEMA = Pattern.compile("(.+)(/Tables/[^/]+)");

    private final String location;
    private final String tablesFolder;
    private final Engines engines;
    private final Storage storage;
    private final Engine kernel;
    private final OpenTables openTables = new OpenTables();

    private Lakehouse(String location, String tablesFolder, Engines engines, Storage storage) {
        this.location = location;
        this.tablesFolder = tablesFolder;
        this.engines = engines;
        this.storage = storage;
        this.kernel = DefaultEngine.create(storage.fileIo());
    }

    /** Opens a folder, or a Hadoop URL, which may end in {@code Tables/SCHEMA}. Nothing is made there until a table is written, but
     * the commits that a crash left half done are finished. */
    public static Lakehouse open(String location, Engines engines) {
        Lakehouse lakehouse = at(location, engines);
        lakehouse.finishCommits();
        return lakehouse;
    }

    /** Makes the commits that an interrupted {@link Transaction} had decided on. */
    public void finishCommits() {
        CommitJournal.finishAll(this);
    }

    private static Lakehouse at(String location, Engines engines) {
        if (Locations.isLocal(location)) {
            return new Lakehouse(Locations.of(Locations.path(location)), "/Tables", engines, new LocalStorage());
        }
        Storage storage = new HadoopStorage(engines.spark().sessionState().newHadoopConf());
        String url = location.replaceAll("/+$", "");
        Matcher inSchema = IN_SCHEMA.matcher(url);
        return inSchema.matches()
                ? new Lakehouse(inSchema.group(1), inSchema.group(2), engines, storage)
                : new Lakehouse(url, "/Tables", engines, storage);
    }

    /** Refuses a name that cannot be a folder on every system. */
    public static void checkTableName(String name) {
        if (!TABLE_NAME.matcher(name).matches()) {
            throw new LagoaException(
                    "INVALID_TABLE_NAME",
                    "'%s' cannot name a table. Use up to 128 letters, digits and underscores.".formatted(name));
        }
    }

    /** The folder, as Hadoop writes a location. */
    public String location() {
        return location;
    }

    /** The folder, if it is on this machine. */
    public Optional<Path> localPath() {
        return storage.localPath(location);
    }

    public String tablesLocation() {
        return location + tablesFolder;
    }

    /** The tables, in alphabetical order. */
    public List<String> tableNames() {
        return folderNames().stream()
                .filter(name -> names(tablesLocation() + "/" + name + "/_delta_log").stream()
                        .anyMatch(file -> Character.isDigit(file.charAt(0))))
                .toList();
    }

    public Optional<StoredTable> find(String name) {
        return folderOf(name).flatMap(folder -> read(folder, tablesLocation() + "/" + folder, OptionalLong.empty()));
    }

    @Override
    public Optional<TableHead> head(String name) {
        CommitLog log = new CommitLog(storage, locationOf(name));
        return log.latest()
                .map(version -> new TableHead(
                        version, log.provenance(version).orElseGet(() -> Provenance.unknown(log.stamp(version)))));
    }

    @Override
    public Optional<String> stamp(String name) {
        CommitLog log = new CommitLog(storage, locationOf(name));
        return log.latest().map(log::stamp);
    }

    /** A table's latest commits, newest first. */
    public List<Commit> history(String name, int limit) {
        return require(name).log().history(limit);
    }

    /** Makes an earlier version the latest again, and gives the number of the commit that does so. */
    public long restore(String name, long version) {
        String table = require(name).name();
        return WriteFailures.explained(this, table, new Restore(this, table, version)::run);
    }

    public Optimize.Result optimize(String name) {
        return Optimize.run(this, require(name));
    }

    /** Whether this process has a write to any lakehouse that is neither committed nor cleaned up. */
    public static boolean isWriting() {
        return Lease.anyHeld();
    }

    public StoredTable require(String name) {
        return find(name)
                .orElseThrow(() -> LagoaException.of(
                        "TABLE_OR_VIEW_NOT_FOUND.IN_LAKEHOUSE", name, this, NearNames.hint(name, tableNames())));
    }

    @Override
    public Lakehouse lakehouse() {
        return this;
    }

    @Override
    public StructType schemaOf(String name) {
        return require(name).schema();
    }

    /** A table's name as its folder spells it, or would. */
    public String spellingOf(String name) {
        return folderOf(name).orElse(name);
    }

    @Override
    public Rows scan(String name) {
        return scan(require(name));
    }

    /** The rows of exactly this version. */
    public Rows scan(StoredTable table) {
        return engines.engine().read(duckDb -> new DeltaScan(table, duckDb).rows(table.files()), () -> frame(table));
    }

    Dataset<Row> frame(StoredTable table) {
        return engines.spark()
                .read()
                .format("delta")
                .option("versionAsOf", table.version())
                .load(table.location());
    }

    /** Writes the rows beside the table, which changes only when the result is committed. */
    public StagedWrite stage(String name, Rows rows, WriteOptions options) {
        return stage(name, Batch.of(rows), options);
    }

    public StagedWrite stage(String name, Batch batch, WriteOptions options) {
        checkTableName(name);
        return StagedWrite.stage(this, spellingOf(name), batch, options);
    }

    /** The columns that a table will have once rows with these columns are written to it. */
    public StructType schemaAfter(String name, StructType columns, WriteOptions options) {
        return schemaAfter(name, Batch.of(columns, List.of()), options);
    }

    /** The columns that a table will have once a batch is written to it. Its rows are not looked at. */
    public StructType schemaAfter(String name, Batch batch, WriteOptions options) {
        StructType given = TableSchemas.storable(name, batch.columns());
        MergeKey unused = MergeKey.of(name, options, given, given);
        boolean standsAlone = options.replaces() && options.partitionBy().equals(Optional.of(List.of()));
        return TableLayout.after(name, standsAlone ? Optional.empty() : findAgain(name), batch, options)
                .schema();
    }

    /** Where a table is, or would be. */
    public String locationOf(String name) {
        return tablesLocation() + "/" + spellingOf(name);
    }

    /** Stages and commits. */
    public Written write(String name, Rows rows, WriteOptions options) {
        try (StagedWrite write = stage(name, rows, options)) {
            return write.commit();
        }
    }

    @Override
    public String toString() {
        return localPath().map(Path::toString).orElse(location);
    }

    /** Reads the table at any location of this storage. */
    Optional<StoredTable> read(String name, String tableLocation, OptionalLong version) {
        try {
            SnapshotBuilder builder = TableManager.loadSnapshot(tableLocation);
            if (version.isPresent()) {
                builder = builder.atVersion(version.getAsLong());
            }
            return Optional.of(new StoredTable(name, builder.build(kernel), kernel, storage));
        } catch (TableNotFoundException e) {
            return Optional.empty();
        } catch (KernelException
                | KernelEngineException
                | UncheckedIOException
                | IllegalArgumentException
                | IllegalStateException e) {
            throw ReadFailures.explain(name, version, e);
        }
    }

    /** Like {@link #find}, but quicker for a table that was found so before and has not changed. */
    public Optional<StoredTable> findAgain(String name) {
        return openTables.find(this, name);
    }

    String stagingLocation() {
        // OneLake takes nothing beside Tables and Files.
        return location + (localPath().isPresent() ? "/_staging" : "/Files/_staging");
    }

    public Engines engines() {
        return engines;
    }

    Storage storage() {
        return storage;
    }

    Engine kernel() {
        return kernel;
    }

    private Optional<String> folderOf(String name) {
        return names(tablesLocation()).stream()
                .filter(name::equalsIgnoreCase)
                .min(Comparator.comparing(folder -> !folder.equals(name)));
    }

    List<String> folderNames() {
        return names(tablesLocation()).stream()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    private List<String> names(String folder) {
        try {
            return storage.names(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
