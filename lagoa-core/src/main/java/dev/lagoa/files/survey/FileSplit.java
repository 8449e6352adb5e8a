package dev.lagoa.files.survey;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of a file's rows that one thread reads: those that start from byte {@code start} to before {@code end}, on
 * the lines from {@code firstLine} to {@code lastLine}.
 *
 * @param firstLine 0 when lines are not known, so that {@code start} may be in the middle of one
 */
public record FileSplit(long start, long end, long firstLine, long lastLine) implements Serializable {
    static final long BYTES = 8L << 20;

    /** Cuts the rest of a file, from a row on, without reading it. */
    static List<FileSplit> blind(FileSplit first, long size) {
        List<FileSplit> pieces = new ArrayList<>();
        for (long start = first.start; start < size; start += BYTES) {
            long end = start + BYTES < size ? start + BYTES : Long.MAX_VALUE;
            pieces.add(new FileSplit(start, end, pieces.isEmpty() ? first.firstLine : 0, Long.MAX_VALUE));
        }
        return pieces;
    }
}
