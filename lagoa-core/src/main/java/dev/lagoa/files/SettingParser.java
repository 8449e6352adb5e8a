package dev.lagoa.files;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.ReadOptions.HeaderLines;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Parses the text of a source's setting. A bad value fails with a message that says what is allowed. */
final class SettingParser {
    private SettingParser() {}

    static Serializable parse(String key, String text) {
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
            case "none" -> ReadOptions.NO_CHARACTER;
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

    static DataType parseType(String text) {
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
}
