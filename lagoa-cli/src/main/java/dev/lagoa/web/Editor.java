package dev.lagoa.web;

import com.google.common.base.Stopwatch;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.export.OutputFile;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.sql.SqlScript;
import dev.lagoa.sql.SqlSession;
import dev.lagoa.sql.Statement;
import dev.lagoa.web.views.Grid;
import dev.lagoa.web.views.Problem;
import dev.lagoa.web.views.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs what is typed in the page, in a session of its own: its views and settings last, and no build sees them. */
final class Editor {
    /**
     * The last statement's result, or the first failure.
     *
     * @param done how many statements ran to their end
     */
    record Answer(int done, long millis, Optional<Result> result, Optional<Problem> error) {}

    /**
     * What one statement gave.
     *
     * @param detail DuckDB's SQL, or why Spark was needed
     * @param query the statement, if running it again for a download changes nothing
     */
    record Result(
            Grid grid,
            String engine,
            String detail,
            @Nullable String query) {}

    /** What completion offers. */
    record Names(Map<String, List<Grid.Heading>> tables, List<String> functions) {}

    static final int MAX_ROWS = 10_000;

    private static final int MAX_DETAIL = 20_000;
    private static final String XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    private final Engines engines;
    private final SqlSession session;
    private final Tasks tasks;
    private final Runnable onWrite;

    Editor(Site site, Tasks tasks, Runnable onWrite) {
        this.engines = site.engines().shareWithOwnSession();
        this.session = new SqlSession(site.on(engines).lakehouse());
        this.tasks = tasks;
        this.onWrite = onWrite;
    }

    Answer run(String id, String script) {
        return tasks.run(id, engines.share(), share -> run(script, share));
    }

    /** Runs a query again, for all its rows. */
    Reply download(String id, String sql) throws IOException {
        Path file = Path.of(engines.scratchPath() + ".xlsx");
        tasks.run(id, engines.share(), share -> {
            SqlSession own = session.on(share);
            if (!(own.prepare(sql) instanceof Statement.Select select)) {
                throw LagoaException.of("NOT_A_QUERY.DOWNLOAD");
            }
            return select.query().run(rows -> OutputFile.write(rows, file, own.zone(), share));
        });
        return new Reply(200, XLSX, Files.size(file), Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE));
    }

    Names names(Site site) {
        Lakehouse lakehouse = site.lakehouse();
        Map<String, List<Grid.Heading>> tables = new LinkedHashMap<>();
        for (String name : lakehouse.tableNames()) {
            try {
                tables.put(name, Grid.Heading.of(lakehouse.require(name).schema()));
            } catch (LagoaException unreadable) {
                // A query of the table reports the error.
                tables.put(name, List.of());
            }
        }
        return new Names(tables, Plans.functionNames());
    }

    private Answer run(String script, Engines share) {
        Stopwatch watch = Stopwatch.createStarted();
        SqlSession own = session.on(share);
        Optional<Result> result = Optional.empty();
        int done = 0;
        for (SqlScript.Part piece : SqlScript.split(script)) {
            try {
                share.checkNotCancelled();
                result = Optional.of(runOne(own, piece.sql(), share));
                done++;
            } catch (Exception e) {
                // Spark throws checked exceptions that it does not declare.
                share.checkNotCancelled();
                Problem error = ErrorPlace.locate(e, script, piece);
                return new Answer(done, watch.elapsed().toMillis(), Optional.empty(), Optional.of(error));
            }
        }
        return new Answer(done, watch.elapsed().toMillis(), result, Optional.empty());
    }

    private Result runOne(SqlSession own, String sql, Engines share) {
        Statement statement = own.prepare(sql);
        Function<Rows, Grid> grid = rows -> Grid.of(rows, 0, MAX_ROWS, own.zone(), share);
        if (statement instanceof Statement.Select select) {
            return select.query()
                    .run(rows -> new Result(
                            grid.apply(rows), rows.engine(), StringUtils.abbreviate(rows.detail(), MAX_DETAIL), sql));
        }
        try {
            Query.Route route = statement.route();
            return statement.read(rows -> new Result(
                    grid.apply(rows),
                    rows.engine(),
                    route.engine().equals(rows.engine()) ? StringUtils.abbreviate(route.detail(), MAX_DETAIL) : "",
                    null));
        } finally {
            onWrite.run();
        }
    }
}
