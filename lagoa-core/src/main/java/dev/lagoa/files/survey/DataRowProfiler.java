package dev.lagoa.files.survey;

import dev.lagoa.files.Limits;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Parsers;
import java.util.ArrayList;
import java.util.List;

/** The rows that are a file's data: it profiles their columns and notes where a reader can start among them. */
final class DataRowProfiler {
    final List<ColumnProfile> columns = new ArrayList<>();
    final Parsers parsers;

    private final ReadOptions options;
    private final List<FileSplit> pieces = new ArrayList<>();
    private long rows;
    private long pieceStart;
    private long pieceLine;
    private long lastLine;

    DataRowProfiler(ReadOptions options) {
        this.options = options;
        this.parsers = new Parsers(options);
    }

    void add(Cells row) {
        if (rows == 0 || row.offset - pieceStart >= FileSplit.BYTES) {
            if (rows > 0) {
                pieces.add(new FileSplit(pieceStart, Long.MAX_VALUE, pieceLine, lastLine));
            }
            pieceStart = row.offset;
            pieceLine = row.line;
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

    /** The rows so far, cut where rows are known to start. */
    List<FileSplit> pieces() {
        List<FileSplit> all = new ArrayList<>(pieces);
        if (rows > 0) {
            all.add(new FileSplit(pieceStart, Long.MAX_VALUE, pieceLine, lastLine));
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
