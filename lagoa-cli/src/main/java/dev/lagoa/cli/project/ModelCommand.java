package dev.lagoa.cli.project;

import dev.lagoa.cli.lakehouse.Shell;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.ResultFormat;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.fabric.Cloud;
import dev.lagoa.fabric.LiveCalendar;
import dev.lagoa.powerbi.tmdl.CalendarSetup;
import dev.lagoa.powerbi.tmdl.TmdlFolder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "model",
        description = "Works on a Power BI model that already exists.",
        subcommands = ModelCommand.Apply.class)
public final class ModelCommand {
    @Command(
            name = "apply",
            description =
                    "Configures the calendar table of a model saved as TMDL: sort orders, folders, date format, date table.")
    static final class Apply implements Runnable {
        @Parameters(
                arity = "0..1",
                paramLabel = "DIR",
                description = "A .pbip file, its folder, a .SemanticModel folder or a TMDL folder.")
        private @Nullable Path folder;

        @Option(
                names = "--workspace",
                paramLabel = "W",
                description = "The Fabric workspace of a live model, in place of DIR.")
        private @Nullable String workspace;

        @Option(names = "--model", paramLabel = "M", description = "The live model's name or id.")
        private @Nullable String liveModel;

        @Option(
                names = "--table",
                paramLabel = "NAME",
                description = "The calendar table (default: the one that has its columns).")
        private @Nullable String table;

        @Option(names = "--dry-run", description = "List the changes and write nothing.")
        private boolean dryRun;

        @Mixin
        private GlobalOptions options;

        @Override
        public void run() {
            if (folder == null && workspace != null && liveModel != null) {
                report(
                        LiveCalendar.apply(
                                Cloud.microsoft(Shell.hasTerminal()),
                                workspace,
                                liveModel,
                                Optional.ofNullable(table),
                                dryRun),
                        liveModel);
            } else if (folder != null && workspace == null && liveModel == null) {
                TmdlFolder model = TmdlFolder.locate(folder);
                CalendarSetup.Result result = CalendarSetup.apply(model.read(), Optional.ofNullable(table));
                if (!dryRun) {
                    result.changedFiles().forEach(model::write);
                }
                report(result, model.path().toString());
            } else {
                throw options.usageError("USAGE.NO_MODEL");
            }
        }

        private void report(CalendarSetup.Result result, String model) {
            if (options.format() != ResultFormat.TABLE
                    || (dryRun && !result.changes().isEmpty())) {
                options.printer().print(rows(result.changes()));
            }
            options.err()
                    .println(
                            result.changes().isEmpty()
                                    ? "Table " + result.table() + " is already configured."
                                    : (dryRun ? "Would set " : "Set ")
                                            + result.changes().size() + " properties of table " + result.table()
                                            + " in " + model + ".");
        }

        private static Rows.InMemory rows(List<CalendarSetup.Change> changes) {
            StructType schema = new StructType();
            for (String name : List.of("column", "property", "before", "after")) {
                schema = schema.add(name, DataTypes.StringType);
            }
            return new Rows.InMemory(schema, changes.stream().map(Apply::row).toList());
        }

        private static List<@Nullable Object> row(CalendarSetup.Change change) {
            return Arrays.asList(
                    change.column().orElse(null),
                    change.property(),
                    change.before().orElse(null),
                    change.after());
        }
    }
}
