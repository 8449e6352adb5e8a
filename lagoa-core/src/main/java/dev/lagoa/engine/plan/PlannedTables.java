package dev.lagoa.engine.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A catalog of tables known only by their columns. A build resolves all its queries against it before it writes
 * anything, and DuckDB runs those same plans once the tables exist.
 */
public final class PlannedTables implements TableCatalog {
    private static final String NAME = "planned";

    private String catalogName = NAME;
    private Function<String, Optional<Planned>> tables = name -> Optional.empty();

    /** A Delta table that is, or will be, at this location with these columns. */
    public record Planned(String name, String location, StructType columnTypes) implements Table {
        @Override
        @SuppressWarnings("deprecation")
        public StructType schema() {
            return columnTypes;
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ);
        }
    }

    /** A session like the given one in which table names mean these tables. */
    public static SparkSession session(SparkSession spark, Function<String, Optional<Planned>> tables) {
        SparkSession planning = spark.newSession();
        planning.conf().set("spark.sql.catalog." + NAME, PlannedTables.class.getName());
        planning.conf().set("spark.sql.defaultCatalog", NAME);
        PlannedTables catalog = (PlannedTables) planning.withActive(
                () -> planning.sessionState().catalogManager().catalog(NAME));
        catalog.tables = tables;
        return planning;
    }

    /** These tables in place of a session's own, under the same three-part names. */
    public static PlannedTables asSessionCatalog(Function<String, Optional<Planned>> tables) {
        PlannedTables catalog = new PlannedTables();
        catalog.catalogName = CatalogManager.SESSION_CATALOG_NAME();
        catalog.tables = tables;
        return catalog;
    }

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {}

    @Override
    public String name() {
        return catalogName;
    }

    @Override
    public Table loadTable(Identifier identifier) throws NoSuchTableException {
        List<String> name = new ArrayList<>(List.of(identifier.namespace()));
        name.add(identifier.name());
        return Plans.lakehouseTable(name).flatMap(tables).orElseThrow(() -> new NoSuchTableException(identifier));
    }

    @Override
    public Identifier[] listTables(String[] namespace) {
        throw readOnly();
    }

    @Override
    public Table alterTable(Identifier identifier, TableChange... changes) {
        throw readOnly();
    }

    @Override
    public boolean dropTable(Identifier identifier) {
        throw readOnly();
    }

    @Override
    public void renameTable(Identifier from, Identifier to) {
        throw readOnly();
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("Only queries resolve against planned tables.");
    }
}
