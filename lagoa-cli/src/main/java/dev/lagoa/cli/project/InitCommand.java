package dev.lagoa.cli.project;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.init.ProjectInit;
import java.nio.file.Path;
import java.util.ArrayList;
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

@Command(name = "init", description = "Writes a project for the data files in a folder.")
public final class InitCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The folder (default: this one).")
    private Path folder = Path.of("");

    @Option(names = "--locale", paramLabel = "TAG", description = "Settles 1.234 and 01/02/2024: pt-BR, en-US.")
    private @Nullable String locale;

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        checkLocale();
        ProjectInit.Result project;
        try (Engines engines = options.engines()) {
            project = ProjectInit.write(folder, Optional.ofNullable(locale), engines);
        }
        project.problems().forEach(problem -> options.err().println("Left out, as a comment to finish: " + problem));
        project.relationships().forEach(line -> options.err().println("Proposed relationship: " + line));
        StructType schema = new StructType()
                .add("table", DataTypes.StringType)
                .add("path", DataTypes.StringType)
                .add("rows", DataTypes.LongType);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        project.sources().forEach(source -> rows.add(Arrays.asList(source.table(), source.path(), source.rows())));
        options.printer().print(new Rows.InMemory(schema, rows));
        options.err().println("Wrote %s. 'lagoa build' in its folder builds it.".formatted(project.file()));
    }

    private void checkLocale() {
        try {
            if (locale != null) {
                ReadOptions unused = ReadOptions.DEFAULTS.with("locale", locale);
            }
        } catch (IllegalArgumentException e) {
            throw options.usageError("USAGE.LOCALE", e.getMessage());
        }
    }
}
