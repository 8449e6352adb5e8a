package dev.lagoa.files.survey;

import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Parsers;
import dev.lagoa.files.cells.Parsers.Look;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a file's first rows look like, and how each differs from the rows below it. */
final class FirstRows {
    static final int ROWS_BELOW = 30;

    /** How many cells most rows have. */
    final int usualCount;

    private final List<Cells> rows;
    private final Parsers parsers;
    private final Look[][] looks;

    FirstRows(List<Cells> rows, ReadOptions options) {
        this.rows = rows;
        this.parsers = new Parsers(options);
        this.looks = new Look[rows.size()][];
        Map<Integer, Integer> tally = new HashMap<>();
        int usual = 0;
        for (Cells row : rows) {
            if (tally.merge(row.count, 1, Integer::sum) >= tally.getOrDefault(usual, 0) && row.count > 1) {
                usual = row.count;
            }
        }
        this.usualCount = Math.max(1, usual);
    }

    Look look(int index, int column) {
        Cells row = rows.get(index);
        if (looks[index] == null) {
            looks[index] = IntStream.range(0, row.count)
                    .mapToObj(c -> parsers.look(row, c))
                    .toArray(Look[]::new);
        }
        return column < row.count ? looks[index][column] : Look.BLANK;
    }

    /** What most of a column's cells below a row look like. */
    Look below(int index, int column) {
        Map<Look, Integer> counts = new EnumMap<>(Look.class);
        for (int i = index + 1; i < Math.min(rows.size(), index + 1 + ROWS_BELOW); i++) {
            Look look = look(i, column);
            // Notes below a short table say nothing of its columns.
            if ((rows.get(i).count > 1 || usualCount == 1) && look != Look.BLANK && look != Look.MARKER) {
                counts.merge(look, 1, Integer::sum);
            }
        }
        counts.computeIfPresent(Look.NUMBER, (look, count) -> count + counts.getOrDefault(Look.YEAR, 0));
        Look most = Look.BLANK;
        for (Map.Entry<Look, Integer> count : counts.entrySet()) {
            most = count.getValue() >= counts.getOrDefault(most, 0) ? count.getKey() : most;
        }
        return most;
    }

    boolean isAllLabels(int index) {
        return IntStream.range(0, rows.get(index).count)
                .allMatch(c -> look(index, c) != Look.NUMBER && !(look(index, c).isValue() && isLikeBelow(index, c)));
    }

    boolean hasLabelOverValues(int index) {
        return IntStream.range(0, rows.get(index).count).anyMatch(c -> standsOut(index, c));
    }

    /** Whether a cell is a word over values, or a year or date over other numbers. */
    boolean standsOut(int index, int column) {
        Look look = look(index, column);
        return (look == Look.LABEL || look.isValue()) && below(index, column).isValue() && !isLikeBelow(index, column);
    }

    boolean isLikeBelow(int index, int column) {
        Look look = look(index, column);
        Look below = below(index, column);
        return look == below || (look == Look.NUMBER && below == Look.YEAR);
    }

    boolean readsAsData(int index) {
        Cells row = rows.get(index);
        if (index == rows.size() - 1) {
            return IntStream.range(0, row.count).anyMatch(c -> look(index, c) == Look.NUMBER);
        }
        return !hasLabelOverValues(index)
                && IntStream.range(0, row.count).anyMatch(c -> look(index, c).isValue() && isLikeBelow(index, c));
    }
}
