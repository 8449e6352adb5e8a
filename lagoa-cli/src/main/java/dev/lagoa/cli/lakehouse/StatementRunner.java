package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.JsonResults;
import dev.lagoa.cli.shared.ResultFormat;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.export.OutputFile;
import dev.lagoa.sql.SqlSession;
import dev.lagoa.sql.Statement;
import java.nio.file.Path;
import java.util.Optional;

/** Runs one statement and prints or saves its result. */
record StatementRunner(SqlSession session, Engines engines, GlobalOptions options, boolean explains) {
    /** How many rows were printed, and what computed them. */
    record Ran(long rows, String engine) {}

    Ran run(String sql, Optional<Path> output) {
        Statement statement = session.prepare(sql);
        // The queries that follow may need the view or setting that a statement makes.
        if (explains && !statement.changesOnlyTheSession()) {
            return explain(statement.route());
        }
        return statement.read(rows -> {
            if (output.isPresent() && !rows.schema().isEmpty()) {
                OutputFile.write(rows, output.get(), session.zone(), engines);
                options.err().println("Saved " + output.get());
                return new Ran(0, rows.engine());
            }
            if (rows.schema().isEmpty() && options.format() != ResultFormat.JSON) {
                return new Ran(0, rows.engine());
            }
            return new Ran(options.printer().in(session.zone()).print(rows, engines), rows.engine());
        });
    }

    private Ran explain(Query.Route route) {
        boolean onDuckDb = route.engine().equals("duckdb");
        if (options.format() == ResultFormat.JSON) {
            JsonResults.printLine(options.out(), json -> {
                json.writeStringField("engine", route.engine());
                json.writeStringField(onDuckDb ? "sql" : "reason", route.detail());
            });
        } else {
            options.out()
                    .println(
                            onDuckDb
                                    ? "DuckDB would run this, as:\n" + route.detail()
                                    : "Spark would run this, not DuckDB: " + route.detail() + ".");
        }
        options.out().flush();
        return new Ran(0, route.engine());
    }
}
