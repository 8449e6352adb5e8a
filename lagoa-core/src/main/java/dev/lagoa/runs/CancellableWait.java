package dev.lagoa.runs;

import dev.lagoa.engine.Engines;
import java.time.Duration;
import java.time.Instant;

/** The clock, and waiting on it. */
public interface CancellableWait {
    CancellableWait REAL = new CancellableWait() {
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
