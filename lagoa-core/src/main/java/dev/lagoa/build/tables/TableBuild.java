package dev.lagoa.build.tables;

import static java.util.Objects.requireNonNull;

import dev.lagoa.build.append.AppendState;
import dev.lagoa.build.tables.TableOutcome.Status;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.ingest.LoadRequest;
import dev.lagoa.ingest.SourceLoad;
import dev.lagoa.lakehouse.Batch;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StagedWrite;
import dev.lagoa.lakehouse.StoredTable;
import dev.lagoa.lakehouse.TableHead;
import dev.lagoa.lakehouse.Transaction;
import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.lakehouse.WriteOptions;
import dev.lagoa.lakehouse.Written;
import dev.lagoa.project.Project;
import dev.lagoa.project.ProjectTable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One table's way through a build: staged, planned, checked, and committed with the others. */
public final class TableBuild implements AutoCloseable {
    /** What the tables of one build share. */
    public record Context(
            Project project,
            Transaction transaction,
            BuildOptions options,
            BuildListener listener,
            ProjectQueries queries,
            Freshness freshness) {
        public Lakehouse lakehouse() {
            return transaction.lakehouse();
        }

        public Engines engines() {
            return lakehouse().engines();
        }
    }

    private static final int MANY_FILES = 800;

    private final ProjectTable table;
    private final Context build;
    private final Checker checker;
    private @Nullable StagedWrite staged;
    private @Nullable StructType detected;
    private BuildRecord.@Nullable Reading reading;
    private @Nullable QueryWrite queryWrite;
    private Optional<AppendState> append = Optional.empty();
    private @Nullable TableOutcome outcome;
    private List<CheckResult> checks = List.of();
    private Duration time = Duration.ZERO;
    private @Nullable Long started;
    private String reason = "";

    public TableBuild(ProjectTable table, Context build) {
        this.table = table;
        this.build = build;
        this.checker = new Checker(table, build.queries(), build.transaction(), build.engines());
    }

    public ProjectTable table() {
        return table;
    }

    public Optional<TableOutcome> outcome() {
        return Optional.ofNullable(outcome);
    }

    /** Computes the rows of a changed table that reads no other, which needs no Spark. */
    public void stageEarly() {
        attempt(() -> {
            if (build.freshness().reasonForRows(table).isEmpty()) {
                return;
            }
            if (!build.options().dryRun()) {
                stage();
            } else if (table instanceof ProjectTable.Source source) {
                detected = SourceLoad.columnsAfter(
                        requestFor(source), build.freshness().files(source), build.lakehouse());
            }
        });
    }

    /** Finds the table's columns and resolves its checks. It throws for a mistake in the project. */
    public void plan() {
        if (table instanceof ProjectTable.Sql sql) {
            StructType columns = build.queries().resolve(sql).schema();
            try {
                queryWrite = new QueryWrite(sql, columns, build);
                build.queries().expect(table, queryWrite.schemaAfter());
            } catch (LagoaException e) {
                throw e.at(table.origin());
            }
        } else if (table instanceof ProjectTable.Calendar calendar) {
            build.queries().expect(table, calendar.table().columns());
        } else if (staged != null) {
            build.queries().expect(table, staged.schema());
        } else if (detected != null) {
            build.queries().expect(table, detected);
        }
        checker.validate();
    }

    /** If the table needs it, now that its inputs are prepared, checks its rows and adds them to the transaction. */
    public void prepare() {
        attempt(() -> {
            if (staged == null && build.freshness().reason(table).isEmpty()) {
                leaveUnchanged();
                return;
            }
            StagedWrite write = staged != null ? staged : stage();
            BuildRecord record = build.freshness()
                    .newRecord(
                            table,
                            reading != null ? reading : build.freshness().lastRowsReading(table),
                            reading != null
                                    ? append
                                    : build.freshness().recordOf(table).flatMap(BuildRecord::append),
                            namesOf(build.queries().checkReads(table)),
                            build.queries().checkVolatility(table));
            Consumer<Rows> check = rows -> {
                checks = checker.run(rows);
                checker.requirePassed(checks);
            };
            write.prepare(
                    Optional.of(record.json()),
                    Optional.of(check)
                            .filter(unused -> !table.section().checks().isEmpty()));
            build.transaction().add(write);
        });
    }

    public void committed(Written written) {
        if (written.changed()) {
            noteManyFiles();
        }
        finish(TableOutcome.of(
                        table.name(),
                        written.changed() ? Status.BUILT : Status.UNCHANGED,
                        written.changed() ? reason : "")
                .at(build.lakehouse().head(table.name()).orElseThrow()));
    }

    public void fail(LagoaException failure) {
        finish(TableOutcome.failed(table.name(), failure));
    }

    /** Ends a dry run. {@code changingInput} is a table that it reads and that would be built. */
    public void describe(Optional<String> changingInput) {
        attempt(() -> {
            Optional<String> why = build.freshness()
                    .reasonForRows(table)
                    .or(() -> changingInput.map(input -> input + " would change"));
            String engine = plannedEngine();
            finish(why.map(text -> TableOutcome.of(table.name(), Status.PLANNED, text))
                    .orElseGet(this::unchanged)
                    .on(engine));
        });
    }

    public void leaveUnchanged() {
        finish(unchanged());
    }

    public void skip(String why) {
        finish(TableOutcome.of(table.name(), Status.SKIPPED, why));
    }

    @Override
    public void close() {
        if (staged != null) {
            build.transaction().remove(table.name());
            staged.close();
            staged = null;
        }
    }

    private TableOutcome unchanged() {
        return TableOutcome.of(table.name(), Status.UNCHANGED, "")
                .at(build.freshness().head(table).orElseThrow());
    }

    private StagedWrite stage() {
        Optional<String> forRows = build.freshness().reasonForRows(table);
        reason = forRows.or(() -> build.freshness().reason(table)).orElse("");
        build.listener().started(table.name(), reason);
        if (forRows.isPresent()) {
            reading = build.freshness()
                    .rowsReading(
                            table,
                            namesOf(build.queries().reads(table)),
                            build.queries().volatility(table));
        }
        StagedWrite write = forRows.isPresent() ? stageRows() : stageNothing();
        staged = write;
        return write;
    }

    private StagedWrite stageRows() {
        Lakehouse lakehouse = build.lakehouse();
        if (table instanceof ProjectTable.Source source) {
            return SourceLoad.stage(requestFor(source), build.freshness().files(source), lakehouse);
        }
        if (table instanceof ProjectTable.Calendar calendar) {
            Rows rows = calendar.table().rows(build.options().today(), build.transaction(), build.engines());
            return lakehouse.stage(table.name(), rows, build.options().writeOptionsOf(table));
        }
        QueryWrite.Outcome result =
                requireNonNull(queryWrite).stage(build.queries().resolve((ProjectTable.Sql) table));
        append = result.state();
        return result.write();
    }

    /** A write of no rows, by which the stored ones are checked and the build recorded. */
    private StagedWrite stageNothing() {
        WriteOptions none = WriteOptions.of(WriteMode.APPEND)
                .partitionedBy(table.options().partitionBy().orElse(List.of()));
        return build.lakehouse().stage(table.name(), Batch.empty(), onThisVersion(none));
    }

    private WriteOptions onThisVersion(WriteOptions options) {
        return options.expecting(
                build.freshness().head(table).map(TableHead::version).orElse(-1L));
    }

    private void noteManyFiles() {
        boolean canHaveMany = table.options().mode() != WriteMode.REPLACE
                || !table.options().partitionBy().orElse(List.of()).isEmpty();
        if (canHaveMany
                && build.lakehouse().findAgain(table.name()).orElseThrow().fileCount() > MANY_FILES) {
            note(
                    "it has over " + MANY_FILES
                            + " files, and Direct Lake stops at 1,000 on a small capacity. Run 'lagoa optimize', or use fewer partitions.");
        }
    }

    private String plannedEngine() {
        boolean bySpark = build.engines().prefersSpark()
                || build.lakehouse().localPath().isEmpty()
                || build.lakehouse()
                        .find(table.name())
                        .filter(StoredTable::needsSparkWriter)
                        .isPresent();
        if (bySpark || !(table instanceof ProjectTable.Sql sql)) {
            return bySpark ? "spark" : "duckdb";
        }
        Query.Route route = build.queries().route(sql);
        if (route.engine().equals("spark")) {
            note("Spark would run it, since DuckDB cannot: " + route.detail());
        }
        return route.engine();
    }

    private LoadRequest requestFor(ProjectTable.Source source) {
        return new LoadRequest(
                table.name(),
                source.files(),
                build.options().writeOptionsOf(table),
                build.options().discardHistory() ? LoadRequest.Kind.DISCARDING_HISTORY : LoadRequest.Kind.BUILD,
                this::note);
    }

    private void attempt(Runnable step) {
        build.engines().checkNotCancelled();
        started = System.nanoTime();
        try {
            step.run();
        } catch (Exception e) {
            // Spark throws checked exceptions that it does not declare.
            build.engines().checkNotCancelled();
            boolean inQuery = staged == null && table instanceof ProjectTable.Sql;
            finish(TableOutcome.failed(
                    table.name(), inQuery ? ProjectQueries.located((ProjectTable.Sql) table, e) : Failures.explain(e)));
        }
        stopClock();
    }

    private void finish(TableOutcome ended) {
        close();
        stopClock();
        TableOutcome whole = ended.after(checks, time);
        outcome = whole;
        build.listener().finished(whole);
    }

    private void stopClock() {
        if (started != null) {
            time = time.plusNanos(System.nanoTime() - started);
            started = null;
        }
    }

    private void note(String note) {
        build.listener().note(table.name(), note);
    }

    private static List<String> namesOf(List<ProjectQueries.Read> reads) {
        return reads.stream().map(ProjectQueries.Read::table).toList();
    }
}
