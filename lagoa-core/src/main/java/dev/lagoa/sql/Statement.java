package dev.lagoa.sql;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.rows.Rows;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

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

    /**
     * A command that Spark carries out.
     *
     * @param kind the name of its plan's class
     */
    record OnSpark(Engines engines, String sql, String kind) implements Statement {
        private static final String SESSION_KINDS =
                "(Set|Reset)(Command|Variable|CatalogCommand|CatalogAndNamespace|NamespaceCommand)|Create(View|TempView|Variable).*";
        /** Commands that compute no rows of a table, and so are no work for an engine. */
        private static final String CATALOG_KINDS =
                "(Show|Describe|Explain|Drop|Refresh|Comment|Noop).*|.*(View|Function|Namespace).*|CreateTable|"
                        + SESSION_KINDS;

        private static final String REASON = "Spark carries out this kind of statement";

        @Override
        public Query.Route route() {
            return new Query.Route("spark", REASON);
        }

        @Override
        public boolean changesOnlyTheSession() {
            return kind.matches(SESSION_KINDS);
        }

        @Override
        public <T> T read(Function<Rows, T> reader) {
            Supplier<Dataset<Row>> frame = () -> engines.spark().sql(sql);
            return reader.apply(
                    kind.matches(CATALOG_KINDS)
                            ? new Rows.OnSpark(frame.get(), REASON)
                            : engines.handToSpark(frame, REASON));
        }
    }
}
