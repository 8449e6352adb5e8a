package dev.lagoa.files;

import java.util.ArrayList;
import java.util.List;

/** The rows that are a file's data: it profiles their columns and notes where a reader can start among them. */
final class Body {
    final List<ColumnProfile> columns = new ArrayList<>();
    final Parsers parsers;

    private final ReadOptions options;
    private final List<Piece> pieces = new ArrayList<>();
    private long rows;
    private long pieceStart;
    private long pieceLine;
    private long lastLine;

    Body(ReadOptions options) {
        this.options = options;
        this.parsers = new Parsers(options);
    }

    void add(Cells row) {
        if (rows == 0 || row.offset - pieceStart >= Piece.BYTES) {
            if (rows > 0) {
                pieces.add(new Piece(pieceStart, Long.MAX_VALUE, pieceLine, lastLine));
            }
            pieceStart = row.offset;
            pieceLine = row.line;
        }
        rows++;
        lastLine = row.line;
        widen(row.count);
        Limits.checkCells(row, rows * columns.size());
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
    List<Piece> pieces() {
        List<Piece> all = new ArrayList<>(pieces);
        if (rows > 0) {
            all.add(new Piece(pieceStart, Long.MAX_VALUE, pieceLine, lastLine));
        }
        return all;
    }
}
