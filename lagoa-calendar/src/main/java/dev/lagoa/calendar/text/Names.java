package dev.lagoa.calendar.text;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Compares names as people type them: in any case, with or without accents. */
public final class Names {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    private Names() {}

    /** The name in lower case, with no accents and no outer blanks. */
    public static String fold(String name) {
        return ACCENTS.matcher(Normalizer.normalize(name.strip(), Normalizer.Form.NFD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    /** The constant that the text names; {@code what} words the error when it names none. */
    public static <E extends Enum<E>> E choose(Class<E> type, String text, String what) {
        for (E constant : type.getEnumConstants()) {
            if (of(constant).equals(fold(text).replace('-', '_'))) {
                return constant;
            }
        }
        throw new CalendarException("Unknown " + what + " '" + text + "'. Use one of: "
                + Arrays.stream(type.getEnumConstants()).map(Names::of).collect(Collectors.joining(", ")) + ".");
    }

    /** A constant as it is written in settings. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static int distance(String left, String right) {
        return LevenshteinDistance.getDefaultInstance().apply(fold(left), fold(right));
    }
}
