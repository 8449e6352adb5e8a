package dev.lagoa.project;

import dev.lagoa.engine.Engines;
import java.time.Duration;
import java.time.Instant;

/** The clock, and waiting on it. */
public interface Waiting {
    Waiting REAL = new Waiting() {
        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public void sleep(Duration time) {
            try {
                Thread.sleep(time.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Engines.cancelled();
            }
        }
    };

    Instant now();

    void sleep(Duration time);
}
