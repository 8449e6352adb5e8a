package dev.lagoa.engine.plan;

import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateVariable;
import org.apache.spark.sql.catalyst.plans.logical.DropColumns;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.NoopCommand;
import org.apache.spark.sql.catalyst.plans.logical.SetCatalogAndNamespace;
import org.apache.spark.sql.catalyst.plans.logical.SetVariable;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import org.apache.spark.sql.execution.command.ResetCommand;
import org.apache.spark.sql.execution.command.SetCatalogCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.execution.command.SetNamespaceCommand;
import org.apache.spark.sql.execution.datasources.CreateTempViewUsing;

/** What a command that Spark carries out can change. */
public enum CommandKind {
    /** Only a temporary view, a variable or a setting. */
    SESSION,
    /** It shows or changes definitions, and computes no rows of a table. */
    CATALOG,
    ROWS;

    private static final List<Class<?>> SESSION_PLANS = List.of(
            SetCommand.class,
            ResetCommand.class,
            SetVariable.class,
            CreateVariable.class,
            SetCatalogCommand.class,
            SetCatalogAndNamespace.class,
            SetNamespaceCommand.class,
            CreateViewCommand.class,
            CreateTempViewUsing.class);

    /** Spark has dozens of plans for these statements, and its grammar a few words. */
    private static final Set<String> CATALOG_VERBS =
            Set.of("SHOW", "DESC", "DESCRIBE", "EXPLAIN", "DROP", "REFRESH", "COMMENT");

    private static final Set<String> CATALOG_OBJECTS = Set.of("VIEW", "FUNCTION", "NAMESPACE", "DATABASE", "SCHEMA");
    private static final Set<String> DEFINING =
            Set.of("CREATE", "ALTER", "OR", "REPLACE", "GLOBAL", "TEMP", "TEMPORARY");

    public static CommandKind of(String sql, LogicalPlan resolved) {
        if (SESSION_PLANS.stream().anyMatch(type -> type.isInstance(resolved))) {
            return SESSION;
        }
        String word = SqlTokens.of(sql).stream()
                .map(SqlTokens.Token::word)
                .dropWhile(DEFINING::contains)
                .findFirst()
                .orElse("");
        boolean defines =
                resolved instanceof CreateTable || resolved instanceof DropColumns || resolved instanceof NoopCommand;
        return defines || CATALOG_VERBS.contains(word) || CATALOG_OBJECTS.contains(word) ? CATALOG : ROWS;
    }
}
