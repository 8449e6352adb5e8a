package dev.lagoa.sql;

import dev.lagoa.engine.Query;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.edit.FileEdit;
import dev.lagoa.lakehouse.log.TableChange;
import org.apache.spark.sql.types.StructType;

/** ALTER TABLE ADD COLUMNS, which changes only the table's log. */
record ColumnsWork(StructType columns) implements OwnWrite.Work {
    @Override
    public Query.Route route() {
        return Statement.Direct.ROUTE;
    }

    @Override
    public FileEdit.Outcome<Rows> apply(FileEdit files) {
        files.addColumns(columns);
        return new FileEdit.Outcome<>(Rows.none("lagoa"), TableChange.Operation.ADD_COLUMNS);
    }
}
