package dev.lagoa.build.tables;

import dev.lagoa.build.queries.ProjectQueries;
import dev.lagoa.engine.Query;
import dev.lagoa.engine.plan.Volatility;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.log.TableHead;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.project.ProjectTable;
import dev.lagoa.util.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.types.StructType;

/** A table that is made by a query. */
final class QueryRecipe implements TableRecipe {
    private final ProjectTable.Sql table;
    private final BuildContext build;
    private final Lazy<QueryWrite> write;

    QueryRecipe(ProjectTable.Sql table, BuildContext build, Supplier<Optional<TableHead>> head) {
        this.table = table;
        this.build = build;
        this.write = new Lazy<>(() -> new QueryWrite(table, build, head.get()));
    }

    /** Git changes line ends from one machine to the next. */
    @Override
    public List<String> definition() {
        return List.of(table.text().replace("\r\n", "\n").strip());
    }

    @Override
    public List<ProjectQueries.Read> reads() {
        return build.queries().reads(table);
    }

    @Override
    public boolean isIndependent() {
        return false;
    }

    @Override
    public Volatility volatility() {
        return build.queries().volatility(table);
    }

    /** What a user has added to an appended table, or taken from it, is not the query's to undo. */
    @Override
    public boolean keepsOthersChanges() {
        return table.options().mode() == WriteMode.APPEND;
    }

    @Override
    public Optional<StructType> plan() {
        // A mistake in the query names its own line, so it is found first.
        build.queries().resolve(table);
        try {
            return Optional.of(write.get().schemaAfter());
        } catch (LagoaException e) {
            throw e.at(table.origin());
        }
    }

    @Override
    public Optional<Query.Route> route() {
        return Optional.of(build.queries().route(table));
    }

    @Override
    public Staged stage() {
        return write.get().stage(build.queries().resolve(table));
    }

    @Override
    public LagoaException explain(Exception failure) {
        return ProjectQueries.located(table, failure);
    }
}
