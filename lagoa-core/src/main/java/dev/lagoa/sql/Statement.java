package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.plan.CommandKind;
import dev.lagoa.engine.rows.Rows;
import java.util.function.Function;

/** A resolved statement. */
public sealed interface Statement permits Statement.Select, Statement.OnSpark, WriteStatement {
    /** What would run it. */
    Query.Route route();

    /** Whether it only makes a temporary view, a variable or a setting. */
    default boolean changesOnlyTheSession() {
        return false;
    }

    /** Runs it and hands the result to the reader, once. A statement with no result gives rows with no columns. */
    <T> T read(Function<Rows, T> reader);

    /** A query. */
    record Select(Query query) implements Statement {
        @Override
        public Query.Route route() {
            return query.route();
        }

        @Override
        public <T> T read(Function<Rows, T> reader) {
            return query.read(reader);
        }
    }

    /** A command that Spark carries out. */
    record OnSpark(Engines engines, String sql, CommandKind kind) implements Statement {

        private static final String REASON = "Spark carries out this kind of statement";

        @Override
        public Query.Route route() {
            return new Query.Route("spark", REASON);
        }

        @Override
        public boolean changesOnlyTheSession() {
            return kind == CommandKind.SESSION;
        }

        @Override
        public <T> T read(Function<Rows, T> reader) {
            if (kind == CommandKind.ROWS) {
                engines.requireSpark(REASON);
            }
            return reader.apply(new Rows.OnSpark(engines.spark().sql(sql), REASON));
        }
    }
}
