package dev.lagoa.ingest;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;

/** Ends an attempt to merge only the changed files, since the stored rows do not show what the earlier ones gave. */
final class NeedsEarlierFiles extends LagoaException {
    private static final long serialVersionUID = 1L;

    /** What the stored rows leave open. */
    enum Cause {
        ORDER,
        CORRECTION,
        /** The detail is the column's name. */
        NOTATION
    }

    private final Cause cause;

    NeedsEarlierFiles(Cause cause, Message detail) {
        super("NEEDS_EARLIER_FILES", detail, null);
        this.cause = cause;
    }

    Cause cause() {
        return cause;
    }
}
