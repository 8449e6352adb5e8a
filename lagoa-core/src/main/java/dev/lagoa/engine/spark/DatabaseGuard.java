package dev.lagoa.engine.spark;

import dev.lagoa.engine.plan.Plans;
import dev.lagoa.error.LagoaException;
import java.util.Locale;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.ResolvedNamespace;
import org.apache.spark.sql.catalyst.plans.logical.CreateNamespace;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.runtime.BoxedUnit;

/** Refuses a database whose tables would lie in Spark's temporary warehouse, and be deleted with it. */
final class DatabaseGuard {
    private DatabaseGuard() {}

    static void install(SparkSessionExtensions extensions) {
        extensions.injectCheckRule(session -> DatabaseGuard::check);
    }

    private static BoxedUnit check(LogicalPlan plan) {
        if (plan instanceof CreateNamespace create
                && create.name() instanceof ResolvedNamespace name
                && name.catalog().name().equals("spark_catalog")
                && !create.properties().contains("location")
                && !Plans.DATABASES.contains(name.namespace().head().toLowerCase(Locale.ROOT))) {
            throw LagoaException.of("UNSUPPORTED_DATABASE", name.namespace().head());
        }
        return BoxedUnit.UNIT;
    }
}
