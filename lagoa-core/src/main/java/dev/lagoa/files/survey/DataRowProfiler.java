package dev.lagoa.files.survey;

import dev.lagoa.files.Limits;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Parsers;
import java.util.ArrayList;
import java.util.List;

/** Profiles the columns of a file's data rows, and records the offsets at which the file can be split. */
final class DataRowProfiler {
    final List<ColumnProfile> columns = new ArrayList<>();
    final Parsers parsers;

    private final ReadOptions options;
    private final List<FileSplit> splits = new ArrayList<>();
    private long rows;
    private long splitStart;
    private long splitLine;
    private long lastLine;

    DataRowProfiler(ReadOptions options) {
        this.options = options;
        this.parsers = new Parsers(options);
    }

    void add(Cells row) {
        if (rows == 0 || row.offset - splitStart >= FileSplit.BYTES) {
            if (rows > 0) {
                splits.add(new FileSplit(splitStart, Long.MAX_VALUE, splitLine, lastLine));
            }
            splitStart = row.offset;
            splitLine = row.line;
        }
        rows++;
        lastLine = row.line;
        widen(row.count);
        checkCells(row, rows * columns.size());
        for (int i = 0; i < row.count; i++) {
            columns.get(i).add(row, i, parsers);
        }
    }

    void widen(int count) {
        while (columns.size() < count) {
            columns.add(new ColumnProfile(options));
        }
    }

    long rows() {
        return rows;
    }

    /** The rows so far, as splits that each start at a row. */
    List<FileSplit> splits() {
        List<FileSplit> all = new ArrayList<>(splits);
        if (rows > 0) {
            all.add(new FileSplit(splitStart, Long.MAX_VALUE, splitLine, lastLine));
        }
        return all;
    }

    /** A workbook or JSON stores nothing for an empty cell, but the table has a null for each. */
    private static void checkCells(Cells row, long cellsSoFar) {
        long limit = Limits.expansion(row.file.size());
        if (cellsSoFar > limit) {
            throw row.file.error(row.line, "LIMIT_EXCEEDED.CELLS", limit / 1_000_000);
        }
    }
}
