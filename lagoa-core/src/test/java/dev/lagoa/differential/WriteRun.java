package dev.lagoa.differential;

import dev.lagoa.engine.rows.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.Snapshot;

/**
 * One way to run statements that write, and what they leave behind.
 *
 * @param session has the tables in its catalog as they are now
 * @param sql runs a statement, and gives its rows as text
 * @param reader stock Spark, which reads what was written
 */
record WriteRun(Supplier<SparkSession> session, Function<String, List<String>> sql, SparkSession reader) {
    static WriteRun in(SparkSession session, SparkSession reader) {
        Supplier<SparkSession> active = () -> {
            // Delta's catalog works for whichever session is active when it is first used.
            SparkSession.setActiveSession(session);
            return session;
        };
        return new WriteRun(active, statement -> rows(active.get().sql(statement)), reader);
    }

    /** What a step gives, or its error's condition. */
    static String outcome(Callable<Object> step) {
        try {
            return String.valueOf(step.call());
        } catch (Exception thrown) {
            Answer.Failure failure = Answer.Failure.of(thrown);
            return "fails with " + (failure.isCrash() ? failure : failure.condition());
        }
    }

    static List<String> rows(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(Row::json).sorted().toList();
    }

    /** All that another program can see of a table. */
    String describe(String name) {
        ExternalCatalog catalog = session.get().sharedState().externalCatalog();
        if (!catalog.tableExists("default", name)) {
            return "no table";
        }
        CatalogTable table = catalog.getTable("default", name);
        String format = Scala.optional(table.provider()).orElse("view");
        List<Object> facts = new ArrayList<>(List.of(table.tableType().name(), format));
        if (format.equalsIgnoreCase("delta")) {
            String location = table.location().getPath();
            Snapshot stored =
                    DeltaLog.forTable(reader, location).update(false, scala.Option.empty(), scala.Option.empty());
            Map<String, String> properties =
                    new TreeMap<>(Scala.map(stored.metadata().configuration()));
            facts.add(stored.schema().json());
            facts.add("partitions " + stored.metadata().partitionColumns().mkString(","));
            facts.add("comment " + stored.metadata().description());
            facts.add(properties);
            facts.add(stored.protocol());
            facts.add(rows(reader.read().format("delta").load(location)));
        } else {
            facts.add(rows(session.get().sql("SELECT * FROM default." + name)));
        }
        return facts.toString();
    }
}
