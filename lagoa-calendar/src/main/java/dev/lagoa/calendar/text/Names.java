package dev.lagoa.calendar.text;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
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

    /** The constant that the text names. The error for any other text has a code made from the enum's name. */
    public static <E extends Enum<E>> E choose(Class<E> type, String text) {
        List<String> names =
                Arrays.stream(type.getEnumConstants()).map(Names::of).toList();
        int index = names.indexOf(fold(text).replace('-', '_'));
        if (index < 0) {
            throw new CalendarException("UNKNOWN." + type.getSimpleName(), text, String.join(", ", names));
        }
        return type.getEnumConstants()[index];
    }

    /** A constant as it is written in settings. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** How many characters must change to make one name the other, ignoring case and accents. */
    public static int distance(String left, String right) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(
                        StringUtils.stripAccents(left).toLowerCase(Locale.ROOT),
                        StringUtils.stripAccents(right).toLowerCase(Locale.ROOT));
    }
}
