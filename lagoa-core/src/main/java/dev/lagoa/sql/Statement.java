package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.Rows;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A resolved statement. */
public sealed interface Statement permits Statement.Select, Statement.OnSpark, WriteStatement {
    /** What would run it. */
    Query.Route route();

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

    /**
     * A command that Spark carries out.
     *
     * @param changesRows whether it reads or writes a table's rows, as UPDATE does and SHOW does not
     */
    record OnSpark(Engines engines, String sql, boolean changesRows) implements Statement {
        private static final String REASON = "Spark carries out this kind of statement";

        @Override
        public Query.Route route() {
            return new Query.Route("spark", REASON);
        }

        @Override
        public <T> T read(Function<Rows, T> reader) {
            Supplier<Dataset<Row>> frame = () -> engines.spark().sql(sql);
            return reader.apply(
                    changesRows ? engines.handToSpark(frame, REASON) : new Rows.OnSpark(frame.get(), REASON));
        }
    }
}
