package dev.lagoa.ingest;

import static java.util.stream.Collectors.joining;

import dev.lagoa.error.LagoaException;
import java.util.Collection;

/** The refusal of a full refresh that would erase rows for good. */
public final class LostHistory {
    private static final int NAMES_SHOWN = 3;

    private LostHistory() {}

    /** @param cause why they cannot be had again, to follow "that" */
    public static void refuse(String table, long rows, String cause) {
        if (rows > 0) {
            throw new LagoaException(
                    "HISTORY_WOULD_BE_LOST",
                    ("A full refresh would erase %s of table '%s' that %s. Add --discard-history to erase %s, or leave"
                                    + " the table out with --select.")
                            .formatted(rows == 1 ? "1 row" : rows + " rows", table, cause, rows == 1 ? "it" : "them"));
        }
    }

    static void refuseForFiles(String table, long rows, Collection<String> gone) {
        refuse(table, rows, "no file can give again" + (gone.isEmpty() ? "" : ", as from " + some(gone)));
    }

    /** A few of the names, for a message. */
    static String some(Collection<String> names) {
        return names.stream().sorted().limit(NAMES_SHOWN).collect(joining(", "))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }
}
