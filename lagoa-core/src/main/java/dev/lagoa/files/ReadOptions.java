package dev.lagoa.files;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.error.NearNames;
import dev.lagoa.error.SettingStyle;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.text.DecimalFormatSymbols;
import java.text.Normalizer;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A source's settings, which override what Lagoa would detect. Immutable. Each is given as text, so that it means the
 * same in {@code lagoa.yaml}, on the command line and from Java.
 */
public final class ReadOptions implements Serializable {
    public static final ReadOptions DEFAULTS = new ReadOptions(Map.of(), Map.of(), Map.of(), null, SettingStyle.YAML);

    /** The settings that {@link #with} takes. */
    public static final List<String> KEYS = List.of(
            "file_format",
            "encoding",
            "delimiter",
            "quote",
            "sheet",
            "records",
            "header",
            "footer",
            "locale",
            "decimal",
            "date_order",
            "all_text",
            "allow_empty",
            "allow_unterminated",
            "overwritten");

    /** Those of them that are true or false. */
    public static final List<String> FLAGS = List.of("all_text", "allow_empty", "allow_unterminated");

    /** Stands for no delimiter or no quote: a line feed ends the field before it can be taken for either. */
    public static final byte NO_CHARACTER = '\n';

    private static final long serialVersionUID = 1;

    private final Map<String, Serializable> settings;
    private final Map<String, DataType> types;
    /** The name for each header, by its key. */
    private final Map<String, String> names;

    private final @Nullable List<String> nulls;
    private final SettingStyle style;

    /** The lines that hold the column names; both are 0 when the file has none. */
    public record HeaderLines(int first, int last) implements Serializable {}

    private ReadOptions(
            Map<String, Serializable> settings,
            Map<String, DataType> types,
            Map<String, String> names,
            @Nullable List<String> nulls,
            SettingStyle style) {
        this.style = style;
        this.names = names;
        this.settings = settings;
        this.types = types;
        this.nulls = nulls;
    }

    /**
     * Adds settings in order. Beside the {@link #KEYS} it takes {@code types.COLUMN}, {@code rename.HEADER}, and
     * {@code nulls} with commas between the texts.
     *
     * @param refusal makes the failure for a bad value, from its key and a message that starts with "must be"
     */
    public ReadOptions with(Map<String, String> given, BiFunction<String, Message, RuntimeException> refusal) {
        ReadOptions options = this;
        for (Map.Entry<String, String> setting : given.entrySet()) {
            String key = setting.getKey();
            if (!KEYS.contains(key) && !key.matches("(?s)nulls|(types|rename)\\..*")) {
                throw LagoaException.of("INVALID_SETTING.UNKNOWN", key, NearNames.hint(key, KEYS));
            }
            try {
                options = options.with(key, setting.getValue());
            } catch (LagoaException e) {
                throw refusal.apply(key, e.detail());
            }
        }
        return options;
    }

    public ReadOptions with(String key, String text) {
        String column = StringUtils.substringAfter(key, '.');
        return switch (StringUtils.substringBefore(key, '.')) {
            case "types" -> withType(column, text);
            case "rename" -> withRename(column, text);
            case "nulls" -> withNulls(List.of(text.split(",", -1)));
            default -> new ReadOptions(plus(settings, key, parse(key, text)), types, names, nulls, style);
        };
    }

    public ReadOptions withType(String column, String type) {
        return withType(column, parseType(type));
    }

    public ReadOptions withType(String column, DataType type) {
        return new ReadOptions(settings, plus(types, column, type), names, nulls, style);
    }

    /** Reads the column with this header under another name. Its own name declares it a column of its own. */
    public ReadOptions withRename(String header, String name) {
        if (name.isBlank()) {
            throw LagoaException.of("INVALID_SETTING.SOURCE_COLUMN_NAME", name);
        }
        String key = ColumnNames.key(Normalizer.normalize(header.strip(), Normalizer.Form.NFC));
        return new ReadOptions(settings, types, plus(names, key, name.strip()), nulls, style);
    }

    /** These texts, and no others, mean null, in text columns too. */
    public ReadOptions withNulls(List<String> markers) {
        return new ReadOptions(settings, types, names, List.copyOf(markers), style);
    }

    /** Says how the user wrote the settings, and so how a {@link #note} names them. */
    public ReadOptions withStyle(SettingStyle written) {
        return new ReadOptions(settings, types, names, nulls, written);
    }

    /** The text of a note that suggests a setting. */
    public String note(String code, Object... arguments) {
        return Message.of(code, arguments).text(style);
    }

    /** Only the settings that say how a value is written. */
    public ReadOptions forValues() {
        Map<String, Serializable> kept = new LinkedHashMap<>(settings);
        kept.keySet().retainAll(List.of("locale", "decimal", "date_order"));
        return new ReadOptions(kept, Map.of(), Map.of(), nulls, style);
    }

    private static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
        Map<String, V> changed = new LinkedHashMap<>(map);
        changed.put(key, value);
        return changed;
    }

    private static Serializable parse(String key, String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return switch (key) {
            case "file_format" ->
                switch (word) {
                    case "csv", "tsv" -> FileFormat.CSV;
                    case "json", "jsonl" -> FileFormat.JSON;
                    case "xlsx" -> FileFormat.XLSX;
                    case "parquet" -> FileFormat.PARQUET;
                    default -> throw LagoaException.of("INVALID_SETTING.SOURCE_FILE_FORMAT", text);
                };
            case "encoding" -> {
                if (!word.matches("\\w[\\w.:-]*") || !Charset.isSupported(word)) {
                    throw LagoaException.of("INVALID_SETTING.SOURCE_ENCODING", text);
                }
                yield word;
            }
            case "delimiter", "quote" -> parseCharacter(text);
            case "sheet", "records" -> text;
            case "header" -> parseHeader(word);
            case "footer" -> Integer.valueOf(matching(text, "\\d{1,4}", "INVALID_SETTING.SOURCE_FOOTER"));
            case "locale" -> parseLocale(text);
            case "decimal" ->
                switch (word) {
                    case ".", "point" -> DecimalMark.POINT;
                    case ",", "comma" -> DecimalMark.COMMA;
                    default -> throw LagoaException.of("INVALID_SETTING.SOURCE_DECIMAL", text);
                };
            case "date_order" ->
                DateOrder.valueOf(matching(word, "dmy|mdy|ymd", "INVALID_SETTING.SOURCE_DATE_ORDER")
                        .toUpperCase(Locale.ROOT));
            case "overwritten" -> matching(word, "correction|batch", "INVALID_SETTING.SOURCE_OVERWRITTEN");
            case "all_text", "allow_empty", "allow_unterminated" ->
                Boolean.valueOf(matching(word, "true|false", "INVALID_SETTING.SOURCE_BOOLEAN"));
            default -> throw new IllegalArgumentException("Not a source's setting: " + key);
        };
    }

    private static Byte parseCharacter(String text) {
        return switch (text) {
            case "tab", "\\t" -> (byte) '\t';
            case "none" -> NO_CHARACTER;
            default ->
                (byte) matching(text, "[\\p{ASCII}&&[^\\r\\n\\p{Alnum}]]", "INVALID_SETTING.SOURCE_CHARACTER")
                        .charAt(0);
        };
    }

    private static HeaderLines parseHeader(String text) {
        if (text.equals("none") || text.equals("false")) {
            return new HeaderLines(0, 0);
        }

        String[] lines = matching(text, "[1-9]\\d{0,4}(-\\d{1,5})?", "INVALID_SETTING.SOURCE_HEADER")
                .split("-");
        HeaderLines header = new HeaderLines(Integer.parseInt(lines[0]), Integer.parseInt(lines[lines.length - 1]));
        if (header.last() < header.first()) {
            throw LagoaException.of("INVALID_SETTING.SOURCE_HEADER", text);
        }
        return header;
    }

    private static Locale parseLocale(String text) {
        Locale locale = Locale.forLanguageTag(text.replace('_', '-'));
        if (!List.of(Locale.getISOLanguages()).contains(locale.getLanguage())) {
            throw LagoaException.of("INVALID_SETTING.SOURCE_LOCALE", text);
        }
        return locale;
    }

    private static DataType parseType(String text) {
        String name = text.toLowerCase(Locale.ROOT).replace(" ", "");
        Matcher decimal = Pattern.compile("decimal\\((\\d\\d?),(\\d\\d?)\\)").matcher(name);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = Integer.parseInt(decimal.group(2));
            if (precision < 1 || precision > 38 || scale > precision) {
                throw LagoaException.of("INVALID_SETTING.SOURCE_DECIMAL_TYPE", text);
            }
            return DataTypes.createDecimalType(precision, scale);
        }
        return switch (name) {
            case "string", "text" -> DataTypes.StringType;
            case "bigint", "long" -> DataTypes.LongType;
            case "int", "integer" -> DataTypes.IntegerType;
            case "double" -> DataTypes.DoubleType;
            case "date" -> DataTypes.DateType;
            case "timestamp" -> DataTypes.TimestampType;
            case "boolean" -> DataTypes.BooleanType;
            default -> throw LagoaException.of("INVALID_SETTING.SOURCE_TYPE", text);
        };
    }

    private static String matching(String text, String regex, String errorCode) {
        if (!text.matches(regex)) {
            throw LagoaException.of(errorCode, text);
        }
        return text;
    }

    @Nullable
    FileFormat format() {
        return (FileFormat) settings.get("file_format");
    }

    @Nullable
    String encoding() {
        return (String) settings.get("encoding");
    }

    public @Nullable Byte delimiter() {
        return (Byte) settings.get("delimiter");
    }

    public byte quote() {
        return (Byte) settings.getOrDefault("quote", (byte) '"');
    }

    public @Nullable String sheet() {
        return (String) settings.get("sheet");
    }

    public @Nullable String records() {
        return (String) settings.get("records");
    }

    public @Nullable HeaderLines header() {
        return (HeaderLines) settings.get("header");
    }

    public @Nullable Integer footer() {
        return (Integer) settings.get("footer");
    }

    public @Nullable DecimalMark decimal() {
        return (DecimalMark) settings.get("decimal");
    }

    public @Nullable DateOrder dateOrder() {
        return (DateOrder) settings.get("date_order");
    }

    public @Nullable DecimalMark localeDecimal() {
        if (!(settings.get("locale") instanceof Locale locale)) {
            return null;
        }
        return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ','
                ? DecimalMark.COMMA
                : DecimalMark.POINT;
    }

    public @Nullable DateOrder localeDateOrder() {
        if (!(settings.get("locale") instanceof Locale locale)) {
            return null;
        }
        String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
        if (pattern.startsWith("y")) {
            return null;
        }
        return pattern.indexOf('d') < pattern.indexOf('M') ? DateOrder.DMY : DateOrder.MDY;
    }

    public boolean allText() {
        return Boolean.TRUE.equals(settings.get("all_text"));
    }

    /** Whether a source with no rows may replace a table that has some. */
    public boolean allowEmpty() {
        return Boolean.TRUE.equals(settings.get("allow_empty"));
    }

    /** Whether a merged file that is overwritten takes back the rows that it no longer has, if the user said. */
    public Optional<Boolean> overwritingCorrects() {
        return Optional.ofNullable(settings.get("overwritten")).map("correction"::equals);
    }

    public boolean allowUnterminated() {
        return Boolean.TRUE.equals(settings.get("allow_unterminated"));
    }

    /** The name that a column with this header gets. */
    public String renamed(String header) {
        return names.getOrDefault(ColumnNames.key(header), header);
    }

    public boolean isColumnOfItsOwn(String key) {
        return ColumnNames.key(names.getOrDefault(key, "")).equals(key);
    }

    /** The type that the user set for a column. */
    public Optional<DataType> typeOf(String header) {
        return types.entrySet().stream()
                .filter(entry -> ColumnNames.key(renamed(entry.getKey())).equals(ColumnNames.key(header)))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> Optional.of(DataTypes.StringType).filter(unused -> allText()));
    }

    /** How file names such as {@code 01-02-24} are dated, as {@code dmy}; empty if no setting says. */
    public String dateOrderOfNames() {
        DateOrder order = dateOrder() != null ? dateOrder() : localeDateOrder();
        return order == null ? "" : order.name().toLowerCase(Locale.ROOT);
    }

    /** The same text for settings that give a file the same rows. */
    public String meaning() {
        Map<String, Serializable> reading = new TreeMap<>(settings);
        reading.keySet().removeIf(key -> key.startsWith("allow_") || key.equals("overwritten"));
        Map<String, String> renames = new TreeMap<>(names);
        renames.keySet().removeIf(this::isColumnOfItsOwn);
        return reading + " " + new TreeMap<>(types) + " " + renames + " " + nulls;
    }

    public Map<String, DataType> types() {
        return types;
    }

    public @Nullable List<String> nulls() {
        return nulls;
    }
}
