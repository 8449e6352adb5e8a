package dev.lagoa.files;

import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of a queue one after another. Several threads may each have one over the same queue. */
final class TaskReader implements AutoCloseable {
    private final Queue<FilePlan.Task> waiting;
    private @Nullable PieceReader piece;

    TaskReader(Queue<FilePlan.Task> waiting) {
        this.waiting = waiting;
    }

    /** Gives the next row to the sink; false when there is none. */
    boolean next(RowSink sink) {
        while (piece == null || !piece.next(sink)) {
            close();
            FilePlan.Task task = waiting.poll();
            if (task == null) {
                return false;
            }
            piece = new PieceReader(task);
        }
        return true;
    }

    @Override
    public void close() {
        if (piece != null) {
            piece.close();
            piece = null;
        }
    }
}
