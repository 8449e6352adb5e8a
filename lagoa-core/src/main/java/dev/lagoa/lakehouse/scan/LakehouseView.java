package dev.lagoa.lakehouse.scan;

import dev.lagoa.engine.rows.Rows;
import org.apache.spark.sql.types.StructType;

/** A lakehouse's tables as they are stored, or as a transaction would leave them. */
public interface LakehouseView {

    /** The rows of a table that exists. */
    Rows scan(String name);

    /** The columns of a table that exists. */
    StructType schemaOf(String name);

    TableCatalog catalog();
}
