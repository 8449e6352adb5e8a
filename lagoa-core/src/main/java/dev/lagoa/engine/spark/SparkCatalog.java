package dev.lagoa.engine.spark;

import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.rows.Scala;
import dev.lagoa.error.LagoaException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedNamespace;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.plans.logical.CreateNamespace;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Shows a folder of Delta tables to Spark, as {@code T} and, as in Fabric, {@code lakehouse.T}. */
public final class SparkCatalog {

    private final SparkSession spark;
    private final String folder;
    private final Set<String> shown = new HashSet<>();

    public SparkCatalog(SparkSession spark, String folder) {
        this.spark = spark;
        this.folder = folder;
        CatalogDatabase first = catalog().getDatabase("default");
        for (String name : Plans.DATABASES) {
            // Creating a database makes its folder; moving it does not.
            catalog().createDatabase(new CatalogDatabase(name, "", first.locationUri(), first.properties()), true);
            catalog().alterDatabase(new CatalogDatabase(name, "", uri(folder), first.properties()));
        }
    }

    /** Makes the catalog hold exactly these of the folder's tables. */
    public synchronized void show(List<String> tables) {
        Set<String> present = Set.copyOf(tables);
        for (String database : Plans.DATABASES) {
            for (String gone : shown) {
                if (!present.contains(gone) && catalog().tableExists(database, key(gone))) {
                    // As an external table, whose folder Spark leaves alone: another writer may be making it again.
                    catalog().alterTable(describe(database, gone, CatalogTableType.EXTERNAL()));
                    catalog().dropTable(database, key(gone), true, false);
                }
            }
            tables.stream()
                    .filter(table -> !catalog().tableExists(database, key(table)))
                    .forEach(table ->
                            catalog().createTable(describe(database, table, CatalogTableType.MANAGED()), true));
        }
        shown.clear();
        shown.addAll(tables);
    }

    /** Whether Spark knows this name as a view, a table of another format or one that lies outside the folder. */
    public static boolean namesSomethingElse(SparkSession spark, String database, String table, String folder) {
        ExternalCatalog catalog = spark.sharedState().externalCatalog();
        if (!catalog.tableExists(key(database), key(table))) {
            return false;
        }
        CatalogTable known = catalog.getTable(key(database), key(table));
        return !known.provider().exists("delta"::equalsIgnoreCase)
                || !new org.apache.hadoop.fs.Path(known.location()).toString().equalsIgnoreCase(folder + "/" + table);
    }

    /** Refuses a database whose tables would lie in Spark's temporary warehouse, and be deleted with it. */
    static BoxedUnit refuseTemporaryDatabase(LogicalPlan plan) {
        if (plan instanceof CreateNamespace create
                && create.name() instanceof ResolvedNamespace name
                && name.catalog().name().equals("spark_catalog")
                && !create.properties().contains("location")
                && !Plans.DATABASES.contains(name.namespace().head().toLowerCase(Locale.ROOT))) {
            throw LagoaException.of("UNSUPPORTED_DATABASE", name.namespace().head());
        }
        return BoxedUnit.UNIT;
    }

    private ExternalCatalog catalog() {
        return spark.sharedState().externalCatalog();
    }

    /** A temporary view as Spark keeps it: its text is resolved again at each use. */
    public static CatalogTable view(
            TableIdentifier name, StructType schema, String text, Map<String, String> properties) {
        return entry(name, CatalogTableType.VIEW(), Option.empty(), schema, Option.apply(text), properties);
    }

    private CatalogTable describe(String database, String table, CatalogTableType type) {
        TableIdentifier name = new TableIdentifier(key(table), Option.apply(database), Option.apply("spark_catalog"));
        return entry(name, type, Option.apply(uri(folder + "/" + table)), new StructType(), Option.empty(), Map.of());
    }

    private static CatalogTable entry(
            TableIdentifier name,
            CatalogTableType type,
            Option<URI> location,
            StructType schema,
            Option<String> viewText,
            Map<String, String> properties) {
        scala.collection.immutable.Map<String, String> none = scala.collection.immutable.Map$.MODULE$.empty();
        return new CatalogTable(
                name,
                type,
                new CatalogStorageFormat(location, Option.empty(), Option.empty(), Option.empty(), false, none),
                schema,
                location.map(unused -> "delta"),
                Scala.none(),
                Option.empty(),
                "",
                System.currentTimeMillis(),
                -1,
                org.apache.spark.package$.MODULE$.SPARK_VERSION(),
                scala.collection.immutable.Map.from(CollectionConverters.asScala(properties)),
                Option.empty(),
                viewText,
                Option.empty(),
                Option.empty(),
                Scala.none(),
                location.isDefined(),
                true,
                none,
                Option.empty());
    }

    private static String key(String table) {
        return table.toLowerCase(Locale.ROOT);
    }

    private static URI uri(String location) {
        return new org.apache.hadoop.fs.Path(location).toUri();
    }
}
