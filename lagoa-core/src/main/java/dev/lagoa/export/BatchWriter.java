package dev.lagoa.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.engine.rows.Utf8Buffer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BiConsumer;

/** Formats batches of rows on every core, and writes them in order. */
final class BatchWriter {
    private BatchWriter() {}

    /** Writes the head, unless the query fails at once, then the rows. Gives their number. */
    static long write(String head, RowBatch.Cursor batches, BiConsumer<RowBatch, Utf8Buffer> format, OutputStream out)
            throws IOException {
        // DuckDB hands over its batches in bursts.
        int mostWaiting = 16 * Runtime.getRuntime().availableProcessors();
        Deque<ForkJoinTask<Utf8Buffer>> waiting = new ArrayDeque<>();
        Optional<RowBatch> next = batches.next();
        out.write(head.getBytes(UTF_8));
        long count = 0;
        for (; next.isPresent(); next = batches.next()) {
            RowBatch batch = next.get();
            count += batch.size();
            Utf8Buffer text = waiting.size() < mostWaiting ? new Utf8Buffer() : written(waiting.remove(), out);
            waiting.add(ForkJoinTask.adapt(SparkValues.withTheseSettings(() -> format.accept(batch, text)), text)
                    .fork());
        }
        while (!waiting.isEmpty()) {
            written(waiting.remove(), out);
        }
        return count;
    }

    /** Gives the buffer back, empty. */
    private static Utf8Buffer written(ForkJoinTask<Utf8Buffer> formatted, OutputStream out) throws IOException {
        Utf8Buffer text = formatted.join();
        text.drainTo(out);
        return text;
    }
}
