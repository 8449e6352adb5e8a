package dev.lagoa.project;

import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Written;
import java.time.Duration;
import java.util.Optional;

/**
 * What a build did with one table.
 *
 * @param written present if the table was built
 * @param failure present if it failed
 */
public record TableOutcome(
        String name, Status status, Optional<Written> written, Optional<LagoaException> failure, Duration time) {
    /** How it ended. */
    public enum Status {
        BUILT,
        FAILED,
        /** A table that it reads failed. */
        SKIPPED
    }

    static TableOutcome built(String name, Written written, Duration time) {
        return new TableOutcome(name, Status.BUILT, Optional.of(written), Optional.empty(), time);
    }

    static TableOutcome failed(String name, LagoaException failure, Duration time) {
        return new TableOutcome(name, Status.FAILED, Optional.empty(), Optional.of(failure), time);
    }

    static TableOutcome skipped(String name) {
        return new TableOutcome(name, Status.SKIPPED, Optional.empty(), Optional.empty(), Duration.ZERO);
    }
}
