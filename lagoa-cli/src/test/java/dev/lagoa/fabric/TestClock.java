package dev.lagoa.fabric;

import dev.lagoa.runs.CancellableWait;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** A clock that moves only when something sleeps. */
public final class TestClock implements CancellableWait {
    private volatile Instant now = Instant.parse("2026-12-31T12:00:00Z");

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public ZoneId zone() {
        return ZoneId.systemDefault();
    }

    @Override
    public synchronized void sleep(Duration time) {
        now = now.plus(time);
    }
}
