package dev.lagoa.runs;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** A clock that can be waited on. Tests give one that moves only when something sleeps. */
public interface CancellableWait {
    Instant now();

    /** The time zone of a project that names none. */
    ZoneId zone();

    /** Sleeps, and fails at once if the work is cancelled. */
    void sleep(Duration time);
}
