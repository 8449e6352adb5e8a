package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.Subcommand;
import dev.lagoa.files.ReadOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override what is detected in a file. Each is a source's key in {@code lagoa.yaml}. */
final class LoadOptions {
    @Option(names = "--locale", paramLabel = "TAG", description = "Settles 1.234 and 01/02/2024: pt-BR, en-US.")
    private @Nullable String locale;

    @Option(names = "--decimal", paramLabel = "point|comma", description = "The decimal mark.")
    private @Nullable String decimal;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "The order of day, month and year.")
    private @Nullable String dateOrder;

    @Option(names = "--types", paramLabel = "COLUMN=TYPE", description = "A column's type. May be repeated.")
    private Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--rename", paramLabel = "HEADER=NAME", description = "Reads a header as another. May be repeated.")
    private Map<String, String> renames = new LinkedHashMap<>();

    @Option(names = "--nulls", paramLabel = "TEXT", description = "A text that means null. May be repeated.")
    private List<String> nulls = new ArrayList<>();

    @Option(names = "--all-text", description = "Read every column as text, untrimmed.")
    private boolean allText;

    @Option(names = "--header", paramLabel = "N|N-M|none", description = "The line or lines of the column names.")
    private @Nullable String header;

    @Option(names = "--footer", paramLabel = "N", description = "How many rows at the end are not data.")
    private @Nullable String footer;

    @Option(names = "--delimiter", paramLabel = "CHAR|tab|none", description = "What separates a CSV file's fields.")
    private @Nullable String delimiter;

    @Option(names = "--quote", paramLabel = "CHAR|none", description = "What encloses a CSV file's fields.")
    private @Nullable String quote;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The text's encoding.")
    private @Nullable String encoding;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The workbook's sheet.")
    private @Nullable String sheet;

    @Option(names = "--records", paramLabel = "PATH|none", description = "The JSON array that holds the rows.")
    private @Nullable String records;

    @Option(names = "--file-format", paramLabel = "csv|xlsx|json|parquet", description = "The files' format.")
    private @Nullable String fileFormat;

    @Option(names = "--allow-empty", description = "Let a file with no rows replace a table that has some.")
    private boolean allowEmpty;

    @Option(names = "--allow-unterminated", description = "Accept a file that seems cut off in its last field.")
    private boolean allowUnterminated;

    ReadOptions read(Subcommand global) {
        Map<String, @Nullable String> settings = new LinkedHashMap<>();
        settings.put("locale", locale);
        settings.put("decimal", decimal);
        settings.put("date_order", dateOrder);
        settings.put("all_text", allText ? "true" : null);
        settings.put("header", header);
        settings.put("footer", footer);
        settings.put("delimiter", delimiter);
        settings.put("quote", quote);
        settings.put("encoding", encoding);
        settings.put("sheet", sheet);
        settings.put("records", records);
        settings.put("file_format", fileFormat);
        settings.put("allow_empty", allowEmpty ? "true" : null);
        settings.put("allow_unterminated", allowUnterminated ? "true" : null);
        ReadOptions options = nulls.isEmpty() ? ReadOptions.DEFAULTS : ReadOptions.DEFAULTS.withNulls(nulls);
        String key = "types";
        try {
            for (Map.Entry<String, String> type : types.entrySet()) {
                options = options.withType(type.getKey(), type.getValue());
            }
            key = "rename";
            for (Map.Entry<String, String> header : renames.entrySet()) {
                options = options.withRename(header.getKey(), header.getValue());
            }
            for (Map.Entry<String, @Nullable String> setting : settings.entrySet()) {
                key = setting.getKey();
                options = setting.getValue() == null ? options : options.with(key, setting.getValue());
            }
            return options;
        } catch (IllegalArgumentException e) {
            throw global.usageError("USAGE.LOAD_OPTION", key.replace('_', '-'), e.getMessage());
        }
    }

    /** A message that names settings as {@code lagoa.yaml} has them, with each as its flag. */
    static String withFlags(String message) {
        String flagged = message.replace("`allow_empty: true`", "--allow-empty")
                .replace("`allow_unterminated: true`", "--allow-unterminated")
                .replaceAll("`rename: \\{\"(.*?)\": \"(.*?)\"}`", "--rename \"$1=$2\"");
        List<String> keys = new ArrayList<>(ReadOptions.KEYS);
        keys.addAll(List.of("types", "nulls", "rename", "cursor"));
        for (String key : keys) {
            String flag = "--" + key.replace('_', '-');
            flagged = flagged.replaceAll("`" + key + "(?::( \\w+))?`", flag + "$1");
        }
        return flagged.replace(" under --", " with --");
    }
}
