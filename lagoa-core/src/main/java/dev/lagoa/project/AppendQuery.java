package dev.lagoa.project;

import dev.lagoa.engine.Lineage;
import dev.lagoa.engine.Lineage.Clock;
import dev.lagoa.engine.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.LoadedFile;
import dev.lagoa.lakehouse.RowMatch;
import dev.lagoa.lakehouse.RowQueries;
import dev.lagoa.lakehouse.StagedWrite;
import dev.lagoa.lakehouse.StoredRows;
import dev.lagoa.lakehouse.TableSchemas;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.types.StructField;

/**
 * Decides which of a query's rows are new to its table. It compares them with the stored ones, and asks what happened to
 * the inputs to tell a row that is given again from one that merely looks the same.
 */
final class AppendQuery {
    /** The write to make, and what the table is to remember. */
    record Outcome(StagedWrite write, AppendState state) {}

    private final QueryWrite write;
    private final StagedWrite result;
    private final String resultId;
    private final QueryInputs inputs;
    private final Lineage lineage;
    private final Optional<AppendState> last;
    private final InputChanges changes;
    private final String today;
    private final RowQueries queries;

    /** @param result all the query's rows, staged under {@code resultId} */
    AppendQuery(
            QueryWrite write,
            StagedWrite result,
            String resultId,
            QueryInputs inputs,
            Optional<AppendState> last,
            LocalDate today) {
        this.write = write;
        this.result = result;
        this.resultId = resultId;
        this.inputs = inputs;
        this.lineage = inputs.lineage();
        this.last = last;
        this.changes = InputChanges.since(last, inputs);
        this.today = today.toString();
        this.queries = write.queries();
    }

    /** The id under which a query's rows are staged. That of a snapshot tells its day. */
    static String newBatchId(Lineage lineage, LocalDate today) {
        return lineage.shows(Clock.TODAY) ? today.toString() : UUID.randomUUID().toString();
    }

    /** For a table that is new, or built anew. */
    Outcome takeAll() {
        return new Outcome(result, state(LoadedFile.of(resultId).withRows(result.rowCount()), today));
    }

    /** How many stored rows a full refresh would erase that the inputs no longer hold. */
    long rowsLostByRefresh(StoredRows stored) {
        boolean holdsOneBatch =
                last.filter(state -> state.batch().rows() == stored.count()).isPresent()
                        && wholeLastResult(stored).isPresent();
        boolean inputsHoldAll = changes.overwritten().isEmpty()
                && changes.altered().isEmpty()
                && !(timeHasPassed() && (isSnapshot() || !lineage.filters().isEmpty()));
        if (holdsOneBatch && inputsHoldAll) {
            return 0;
        }
        Rows all = stored.all();
        return stored.count() - overlapWith(all).count(result.given(), all);
    }

    Outcome addNewRows() {
        StoredRows stored = result.stored();
        if (stored.count() == 0) {
            return takeAll();
        }
        return write.table().options().key().isEmpty() ? addByValues(stored) : addByKey(stored.all());
    }

    private Outcome addByKey(Rows stored) {
        RowMatch match = new RowMatch("g", result.schema(), "s", stored.schema());
        List<StructField> key = result.key().columns();
        key.forEach(column -> TableSchemas.column(result.table(), stored.schema(), column.name()));
        Map<String, Rows> both = Map.of("g", result.given(), "s", stored);
        List<StructField> lasting = overlapWith(stored).columns().stream()
                .filter(column -> !lineage.follows(column.name(), Clock.TODAY))
                .toList();
        long differing = queries.count(queries.select(
                "SELECT g.* FROM g JOIN s ON %s WHERE NOT (%s)"
                        .formatted(match.sameKey(key), match.sameValues(lasting)),
                both,
                result.schema()));
        if (differing > 0) {
            write.note(
                    "rows whose key is stored with other values stay as they were first stored (%s). `mode: merge` would update them."
                            .formatted(differing));
        }
        Rows unknown = queries.select(
                "SELECT * FROM g WHERE NOT EXISTS (SELECT 1 FROM s WHERE %s)".formatted(match.sameKey(key)),
                both,
                result.schema());
        return add(unknown, Optional.empty());
    }

    private Outcome addByValues(StoredRows stored) {
        Rows given = result.given();
        Rows all = stored.all();
        RowOverlap overlap = overlapWith(all);
        Optional<Rows> lastResult = wholeLastResult(stored);
        long shared = overlap.count(given, all);
        boolean isAllStored = lastResult.isEmpty() || lastRows() == stored.count();
        long kept = isAllStored ? shared : overlap.count(given, lastResult.orElseThrow());
        // With no record of the last run, as in format 1, it is taken to have given all that is stored.
        long before = last.isPresent() ? lastRows() : shared == result.rowCount() ? shared : stored.count();
        boolean refreshes = lastResult.isPresent() && !lineage.shows(Clock.EACH_RUN) && hasOtherColumns(all);
        if (kept == before && result.rowCount() == before) {
            return refreshes ? replaceLastResult() : addNothing();
        }
        if (isSnapshot() && isDayTaken(stored)) {
            return lastResult.isPresent() && batchDay().equals(today) ? replaceTodaysSnapshot() : addNothingToday();
        }
        if (shared == 0
                && (changes.overwritten().isPresent()
                        || isSnapshot()
                        || overlap.columns().isEmpty())) {
            return takeAll();
        }
        if (changes.overwritten().isPresent()) {
            throw ambiguous(
                    "%s was overwritten, and the query gives %s that the table has already. They may be the same rows again, or new ones that look alike"
                            .formatted(changes.overwritten().get(), rows(shared)));
        }
        if (kept == before) {
            return refreshes
                    ? replaceLastResult()
                    : add(overlap.newIn(given, lastResult.orElse(all)), last.map(AppendState::batch));
        }
        if (windowHasMoved(shared)) {
            return add(overlap.newIn(given, all), Optional.empty());
        }
        if (lastResult.isPresent() && followsCorrection()) {
            write.note("a file behind %s was corrected, so the rows that came from it are too"
                    .formatted(changes.corrected().orElseThrow()));
            return replaceLastResult();
        }
        throw ambiguous(
                kept > before
                        ? "the query gives %s that an earlier batch gave too".formatted(rows(kept - before))
                        : "%sthe query no longer gives %s as the table has %s. To add what it gives now might count them twice"
                                .formatted(
                                        changes.describe()
                                                .map(cause -> cause + ", and ")
                                                .orElse(""),
                                        rows(before - kept),
                                        before - kept == 1 ? "it" : "them"));
    }

    /** The rows that the query gave last time, if they are one batch that can still be told from the others. */
    private Optional<Rows> wholeLastResult(StoredRows stored) {
        return last.filter(state -> state.batch().rows() == state.resultRows())
                .flatMap(state -> stored.from(state.batch()));
    }

    /** Whether time alone explains the rows that the query no longer gives, as with a filter on the last seven days. */
    private boolean windowHasMoved(long shared) {
        return !lineage.filters().isEmpty()
                && timeHasPassed()
                && changes.describe().isEmpty()
                && !(shared > 0 && (lineage.summarizes() || isSnapshot()));
    }

    private boolean followsCorrection() {
        return changes.corrected().isPresent()
                && changes.altered().isEmpty()
                && !changes.sqlEdited()
                && !lineage.summarizes()
                && !lineage.shows(Clock.EACH_RUN)
                && (lineage.filters().isEmpty() || !timeHasPassed());
    }

    private boolean isSnapshot() {
        return lineage.shows(Clock.TODAY);
    }

    /** Whether the table has a whole snapshot of this day, which may be an earlier one than the last. */
    private boolean isDayTaken(StoredRows stored) {
        if (!batchDay().equals(today)) {
            return stored.hasRowsFrom(resultId);
        }
        return last.filter(state -> state.batch().rows() > 0 && state.batch().rows() != state.resultRows())
                .isEmpty();
    }

    private String batchDay() {
        return last.map(AppendState::batchDay).orElseGet(write::lastBuiltOn);
    }

    private boolean timeHasPassed() {
        return lineage.filters().contains(Clock.EACH_RUN)
                || last.filter(state -> state.day().equals(today)).isEmpty();
    }

    /** Whether the stored rows lack a column of the query's, or show the calendar as it stood on another day. */
    private boolean hasOtherColumns(Rows stored) {
        return result.schema().size() > stored.schema().size() || (lineage.shows(Clock.CALENDAR) && timeHasPassed());
    }

    private RowOverlap overlapWith(Rows stored) {
        List<StructField> columns = Arrays.stream(result.schema().fields())
                .filter(column ->
                        TableSchemas.indexOf(write.columns(), column.name()).isPresent())
                .filter(column ->
                        TableSchemas.indexOf(stored.schema(), column.name()).isPresent())
                .filter(column -> !lineage.follows(column.name(), Clock.EACH_RUN)
                        && !lineage.follows(column.name(), Clock.CALENDAR))
                .toList();
        return new RowOverlap(queries, columns, lineage.summarizes());
    }

    private Outcome replaceTodaysSnapshot() {
        write.note("today's snapshot takes the place of the one from earlier today");
        return replaceLastResult();
    }

    private Outcome replaceLastResult() {
        AppendState state = last.orElseThrow();
        result.replace(Map.of("the last batch", state.batch()));
        return new Outcome(result, state(LoadedFile.of(resultId).withRows(result.rowCount()), state.batchDay()));
    }

    private Outcome addNothingToday() {
        write.note("it has this day's snapshot already");
        return last.map(state -> new Outcome(write.stageNothing(), state)).orElseGet(this::addNothing);
    }

    private Outcome addNothing() {
        return new Outcome(
                write.stageNothing(),
                state(
                        last.map(AppendState::batch)
                                .orElse(LoadedFile.of(resultId).withRows(0)),
                        batchDay()));
    }

    /** Adds rows to this batch, or as a new one. */
    private Outcome add(Rows rows, Optional<LoadedFile> batch) {
        LoadedFile into = batch.orElse(LoadedFile.of(resultId).withRows(0));
        StagedWrite added = write.stage(rows, into.checksum());
        String day = batch.isPresent() ? last.orElseThrow().batchDay() : today;
        return new Outcome(added, state(into.withRows(into.rows() + added.rowCount()), day));
    }

    private AppendState state(LoadedFile batch, String batchDay) {
        return new AppendState(batch, result.rowCount(), batchDay, today, inputs.sql(), inputs.revisions());
    }

    private long lastRows() {
        return last.orElseThrow().resultRows();
    }

    private LagoaException ambiguous(String problem) {
        return new LagoaException(
                "AMBIGUOUS_APPEND",
                ("Table '%s' appends, but %s. Set `key` to the columns that identify a row, to add only new keys; with"
                                + " `mode: merge` it updates the others too. Or build it anew with --full-refresh.")
                        .formatted(result.table(), problem));
    }

    private static String rows(long count) {
        return count == 1 ? "1 row" : count + " rows";
    }
}
