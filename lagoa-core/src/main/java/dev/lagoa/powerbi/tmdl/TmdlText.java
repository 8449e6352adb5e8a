package dev.lagoa.powerbi.tmdl;

import dev.lagoa.powerbi.ColumnRef;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Writes names and values so that, whatever they hold, TMDL and Power Query read them back as text. */
public final class TmdlText {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final Pattern BREAKS = Pattern.compile(CONTROL + "+");
    private static final Pattern UNSAFE_IN_FILE_NAME = Pattern.compile("[<>:\"/\\\\|?*\\p{Cc}]|^\\.|[. ]$");

    private TmdlText() {}

    /** The text on one line, with no control characters or outer blanks: what Power BI allows in a name. */
    public static String oneLine(String text) {
        return BREAKS.matcher(text).replaceAll(" ").replaceAll("^\\h+|\\h+$", "");
    }

    static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "'" + oneLine(name).replace("'", "''") + "'";
    }

    static String column(ColumnRef column) {
        return name(column.table()) + "." + name(column.column());
    }

    static String value(String text) {
        String line = BREAKS.matcher(text).replaceAll(" ");
        return line.isEmpty() || line.startsWith("\"") || line.startsWith("`") || !line.equals(oneLine(line))
                ? '"' + line.replace("\"", "\"\"") + '"'
                : line;
    }

    /** Undoes {@link #name} or {@link #value}, given the quote that it uses. */
    static String unquote(String text, String quote) {
        return text.length() >= 2 && text.startsWith(quote) && text.endsWith(quote)
                ? text.substring(1, text.length() - 1).replace(quote + quote, quote)
                : text;
    }

    /** A Power Query text literal. */
    static String mText(String text) {
        String escaped = text.replace("#(", "#(#)(").replace("\"", "\"\"");
        return '"'
                + CONTROL.matcher(escaped)
                        .replaceAll(c -> "#(%04X)".formatted(c.group().codePointAt(0)))
                + '"';
    }

    static String fileName(String name) {
        return UNSAFE_IN_FILE_NAME.matcher(name).replaceAll("_");
    }

    /** An id that is the same on every build. */
    static String stableId(String... parts) {
        return UUID.nameUUIDFromBytes(
                        String.join("\0", parts).toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
