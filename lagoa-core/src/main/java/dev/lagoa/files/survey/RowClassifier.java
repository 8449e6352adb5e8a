package dev.lagoa.files.survey;

import dev.lagoa.files.DecimalMark;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.cells.CellSample;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.NumberParser;
import dev.lagoa.files.cells.Parsers;
import dev.lagoa.files.cells.Token;
import dev.lagoa.files.survey.SkippedLines.Reason;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Classifies each row below the header as data, filler (a blank row or a repeated header), a total or a note. A row
 * that may be a closing total or note is held back until the file ends or more data follows. So no row in the middle of
 * a file is ever skipped as one.
 */
final class RowClassifier {
    private static final int MAX_HELD = 1000;
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL;
    private static final Pattern TOTAL = Pattern.compile("(grand |valor )?(total|totais|totals|soma)\\b.*", FLAGS);
    private static final Pattern NOTE = Pattern.compile(
            "(fontes?|sources?|notas?|notes?|obs\\.?|observaç(ão|ões)|legenda|legend|elaboração)\\s*(:.*)?"
                    + "|(gerad|emitid|exportad|extraíd|atualizad)[oa] (em|por)\\b.*"
                    + "|(generated|exported|printed|updated) (on|at|by|from)\\b.*"
                    + "|(```|\\*+ ?\\p{L}|# |\\(\\d+\\) \\p{L}|\\(\\d+ (rows?|linhas?)\\b).*",
            FLAGS);

    private final Layout layout;
    private final DataRowProfiler profiler;
    private final SkippedLines skipped;
    private final List<String> notes;
    private final @Nullable Integer footer;
    private final int firstNamed;
    private final Deque<Cells> held = new ArrayDeque<>();
    private long previousLine;
    private long lastDataLine;
    private boolean sawFiller;
    private boolean sawLoneData;
    private boolean keptTotal;

    RowClassifier(
            Layout layout, DataRowProfiler profiler, SkippedLines skipped, List<String> notes, ReadOptions options) {
        this.layout = layout;
        this.profiler = profiler;
        this.skipped = skipped;
        this.notes = notes;
        this.footer = options.footer();
        int first = 0;
        while (first < layout.headers().size() - 1
                && layout.headers().get(first).isEmpty()) {
            first++;
        }
        this.firstNamed = first;
        this.lastDataLine = layout.headerLine();
        profiler.widen(layout.headers().size());
    }

    void add(Cells row) {
        previousLine = row.lastLine;
        if (layout.isBlank(row) || layout.repeatsHeader(row)) {
            skipped.add(row.isBlank() ? Reason.BLANK : Reason.REPEATED_HEADER, row);
            sawFiller = true;
        } else if (footer != null) {
            held.add(row.copy());
            if (held.size() > footer) {
                keep(held.remove(), false);
            }
        } else {
            if (!held.isEmpty() && (held.size() > MAX_HELD || readsAsData(row))) {
                while (!held.isEmpty()) {
                    keepHeld(held.remove(), false);
                }
            }
            if (held.isEmpty() && !mayClose(row)) {
                keep(row, false);
            } else {
                held.add(row.copy());
            }
        }
    }

    void finish() {
        boolean closed = footer != null;
        for (Cells row : held) {
            if (footer == null && isTotal(row)) {
                skipped.add(Reason.TOTAL, row);
                closed = true;
            } else if (closed || isNote(row)) {
                skipped.add(Reason.NOTE, row);
                closed = true;
            } else {
                keepHeld(row, row.lastLine == previousLine);
            }
        }
    }

    /** Whether every row so far was data. */
    boolean isPlain() {
        return !sawFiller && (footer == null || footer == 0);
    }

    /** Whether a row could be a total or a note. Quick, since it is asked of every row. */
    boolean mayClose(Cells row) {
        if (!layout.fits(row)) {
            return true;
        }
        int first = row.nextFilled(0);
        if (first == row.count) {
            return false;
        }
        boolean lone = row.nextFilled(first + 1) == row.count;
        if (lone && layout.headers().size() == 1) {
            return row.bytes[row.starts[first]] == '`' || mayBeTotal(row, first);
        }
        return lone || first > firstNamed || row.bytes[row.ends[first] - 1] == ':' || mayBeTotal(row, first);
    }

    private boolean mayBeTotal(Cells row, int first) {
        Token token = profiler.parsers.token;
        token.set(row, first);
        return token.has(token.from, "tota")
                || token.has(token.from, "soma")
                || token.has(token.from, "grand t")
                || token.has(token.from, "valor t");
    }

    private void keep(Cells row, boolean last) {
        if (!layout.fits(row)) {
            throw layout.ragged(row, last);
        }
        lastDataLine = row.lastLine;
        profiler.add(row);
    }

    private void keepHeld(Cells row, boolean last) {
        if (!keptTotal && TOTAL.matcher(label(row)).matches() && hasValue(row)) {
            keptTotal = true;
            notes.add("%s: '%s' is kept as data, since it is not a last row that sums the rows above it"
                    .formatted(row.file.place(row.line), CellSample.shown(label(row))));
        }
        sawLoneData |= row.filled() == 1;
        keep(row, last);
    }

    private static String label(Cells row) {
        return row.text(row.nextFilled(0)).strip();
    }

    private boolean readsAsData(Cells row) {
        if (row.filled() <= 2
                && (label(row).endsWith(":") || NOTE.matcher(label(row)).matches())) {
            return false;
        }
        if (profiler.columns.stream().anyMatch(ColumnProfile::isTyped)) {
            return hasValue(row);
        }
        return layout.fits(row) && row.filled() >= Math.min(2, layout.headers().size());
    }

    private boolean hasValue(Cells row) {
        for (int i = 0; i < Math.min(row.count, profiler.columns.size()); i++) {
            if (profiler.columns.get(i).isTyped()
                    && profiler.parsers.look(row, i).isValue()) {
                return true;
            }
        }
        return false;
    }

    /** A row labelled Total needs one column that adds up, as others may be averages. Any other row needs them all. */
    private boolean isTotal(Cells row) {
        int sums = 0;
        for (int i = row.nextFilled(0); i < row.count; i = row.nextFilled(i + 1)) {
            for (int column = 0; column < profiler.columns.size(); column++) {
                if ((column == i || !layout.fits(row)) && isSum(row, i, profiler.columns.get(column))) {
                    sums++;
                    break;
                }
            }
        }
        if (TOTAL.matcher(label(row)).matches()) {
            return sums > 0;
        }
        boolean alwaysNamed = profiler.columns.get(firstNamed).filled == profiler.rows();
        return profiler.rows() > 2 && alwaysNamed && row.isBlank(firstNamed) && sums == row.filled();
    }

    private boolean isSum(Cells row, int index, ColumnProfile column) {
        NumberTally tally = ColumnProfile.best(column.numbers);
        NumberParser number = profiler.parsers.number;
        profiler.parsers.token.set(row, index);
        for (int i = 0; i < column.marks.size(); i++) {
            DecimalMark mark = row.kinds[index] == Cells.NUMBER ? DecimalMark.POINT : column.marks.get(i);
            NumberTally read = column.numbers.get(i);
            if (column.isTyped() && read.count == tally.count && number.parse(profiler.parsers.token, mark)) {
                // The rows may have been rounded for display after they were summed.
                double rounding =
                        number.scale <= 0 ? 0.5 : Math.pow(10, -number.scale) * Math.sqrt((double) read.count);
                double error = Math.abs(number.approximately() - read.sum);
                if (read.sum != 0 && error <= rounding + Math.abs(read.sum) * 1e-11) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a row at the end is prose, and not a row of data that is sparse or was cut short. */
    private boolean isNote(Cells row) {
        String label = label(row);
        boolean fits = layout.fits(row);
        if ((row.filled() <= 2 || !fits)
                && (label.endsWith(":") || NOTE.matcher(label).matches())) {
            return true;
        }
        int first = row.nextFilled(0);
        if (hasValue(row) || (fits && row.filled() > 1) || profiler.parsers.look(row, first) != Parsers.Look.LABEL) {
            return false;
        }
        boolean apart = row.line > lastDataLine + 1;
        int words = label.split("\\s+").length;
        ColumnProfile column = profiler.columns.get(Math.min(first, profiler.columns.size() - 1));
        if (column.isTyped() && Character.isLetter(label.charAt(0)) && (words > 1 || apart)) {
            return layout.headers().size() > 1;
        }
        boolean longer = label.length() > column.longest;
        if (fits) {
            return !sawLoneData
                    && longer
                    && words >= (apart ? 3 : 7)
                    && layout.headers().size() > 1;
        }
        return apart || label.contains(": ") || (row.terminated && row.count == 1 && longer && words >= 4);
    }
}
