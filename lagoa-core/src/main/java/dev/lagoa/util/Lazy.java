package dev.lagoa.util;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is costly to start, made once, by the first thread that asks. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> start;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> start) {
        this.start = start;
    }

    @Override
    public synchronized T get() {
        T started = value;
        if (started == null) {
            started = start.get();
            value = started;
        }
        return started;
    }

    public boolean isStarted() {
        return value != null;
    }

    public void ifStarted(Consumer<T> action) {
        T started = value;
        if (started != null) {
            action.accept(started);
        }
    }
}
