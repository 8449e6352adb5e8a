package dev.lagoa.ingest;

import static java.util.stream.Collectors.joining;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import java.util.Collection;

/** The refusal of a full refresh that would erase rows for good. */
public final class LostHistory {
    private static final int NAMES_SHOWN = 3;

    private LostHistory() {}

    public static void refuseForQuery(String table, long rows) {
        refuse(table, rows, Message.of("PART.QUERY_LACKS_ROWS"));
    }

    static void refuseForFiles(String table, long rows, Collection<String> gone) {
        refuse(
                table,
                rows,
                gone.isEmpty() ? Message.of("PART.NO_FILE_HAS_ROWS") : Message.of("PART.FILES_GONE", some(gone)));
    }

    private static void refuse(String table, long rows, Message cause) {
        if (rows > 0) {
            throw LagoaException.of(
                    rows == 1 ? "HISTORY_WOULD_BE_LOST.ROW" : "HISTORY_WOULD_BE_LOST.ROWS", rows, table, cause);
        }
    }

    /** A few of the names, for a message. */
    static String some(Collection<String> names) {
        return names.stream().sorted().limit(NAMES_SHOWN).collect(joining(", "))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }
}
