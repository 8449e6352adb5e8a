package dev.lagoa.files.scan;

import dev.lagoa.files.schema.FilePlan;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a queue one after another. Several threads may each have one over the same queue. */
public final class TaskReader implements AutoCloseable {
    private final Queue<FilePlan.Task> waiting;
    private @Nullable SplitReader split;

    public TaskReader(Queue<FilePlan.Task> waiting) {
        this.waiting = waiting;
    }

    /** Gives the next row to the sink; false when there is none. */
    public boolean next(RowSink sink) {
        while (split == null || !split.next(sink)) {
            close();
            FilePlan.Task task = waiting.poll();
            if (task == null) {
                return false;
            }
            split = new SplitReader(task);
        }
        return true;
    }

    @Override
    public void close() {
        if (split != null) {
            split.close();
            split = null;
        }
    }
}
