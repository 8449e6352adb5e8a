package dev.lagoa.files.survey;

import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.ReadOptions.HeaderLines;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Parsers.Look;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the header among a file's first rows, by how a row differs from those below it: words above numbers, or few
 * cells above many. A row that does not differ is never skipped.
 */
final class HeaderFinder {
    /** How many rows that are not blank it needs to see. */
    static final int ROWS = 100;

    private final List<Cells> rows;
    private final Layout.Kind kind;
    private final FirstRows sample;

    /**
     * What was found.
     *
     * @param titles how many rows stand above the header
     *
     */
    record Found(Layout layout, int titles) {}

    HeaderFinder(List<Cells> rows, Layout.Kind kind, ReadOptions options) {
        this.rows = rows;
        this.kind = kind;
        this.sample = new FirstRows(rows, options);
    }

    /** A cell as a column name, without the byte order mark that concatenated files leave. */
    static String name(Cells row, int index) {
        return StringUtils.normalizeSpace(row.text(index).replace("\uFEFF", ""));
    }

    Found at(HeaderLines lines) {
        if (lines.first() == 0) {
            return headerless(0);
        }
        int first = indexOfLine(lines.first());
        int last = indexOfLine(lines.last());
        return found(first, last, first == last ? names(first) : combine(first, last));
    }

    private int indexOfLine(int line) {
        SourceFile file = rows.get(0).file;
        return IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).line == line)
                .findFirst()
                .orElseThrow(() -> file.error(line, "MALFORMED_FILE.NO_HEADER_THERE"));
    }

    Found find() {
        int top = 0;
        while (top < rows.size() - 1 && isTitle(top)) {
            top++;
        }
        if (sample.readsAsData(top)) {
            return top > 0 && headsColumns(top - 1) ? found(top - 1, top - 1, names(top - 1)) : withoutContrast(top);
        }
        if (top + 1 < rows.size() && isSecondLine(top)) {
            return found(top, top + 1, isUnits(top) ? names(top) : combine(top, top + 1));
        }
        if (top > 0
                && isAdjacent(top - 1)
                && needsGroups(top)
                && rows.get(top - 1).filled() > 1) {
            return found(top - 1, top, combine(top - 1, top));
        }
        return found(top, top, names(top));
    }

    private boolean isTitle(int index) {
        Cells row = rows.get(index);
        int filled = row.filled();
        int widest = 0;
        for (Cells below : rows.subList(index + 1, Math.min(rows.size(), index + 1 + FirstRows.ROWS_BELOW))) {
            widest = Math.max(widest, below.filled());
        }
        String first = name(row, row.nextFilled(0));
        boolean comment = first.startsWith("```") || (first.startsWith("#") && first.length() > 1);
        if (widest <= 1) {
            boolean apart = (!isAdjacent(index) || first.split(" ").length > 3) && sample.hasLabelOverValues(index + 1);
            return filled == 1 && (apart || first.startsWith("```") || first.startsWith("# "));
        }
        if (widest == 2
                && row.count == 2
                && row.isBlank(0)
                && isAdjacent(index)
                && !rows.get(index + 1).isBlank(0)) {
            // The header that pandas writes over an index and one column.
            return false;
        }
        if (filled == 1) {
            return !sample.look(index, row.nextFilled(0)).isValue() || !hasWidth(index);
        }
        boolean remark = first.startsWith("# ")
                && (first.contains(": ") || name(rows.get(index + 1), 0).startsWith("# "));
        if (remark
                || (comment && !hasWidth(index))
                || (filled < widest && (first.endsWith(":") || first.contains(": ")))) {
            return true;
        }
        for (int next = index + 1; next < rows.size(); next++) {
            boolean apart = !isAdjacent(next - 1)
                    && rows.get(next).filled() > rows.get(next - 1).filled();
            if (apart || !isOdd(next, widest)) {
                boolean narrow = isOdd(index, widest) || (apart && filled < widest);
                return narrow
                        && !sample.readsAsData(next)
                        && (apart || sample.isAllLabels(next))
                        && (apart || sample.hasLabelOverValues(next));
            }
            if (!isOdd(index, widest) && filled >= widest) {
                break;
            }
        }
        return false;
    }

    private boolean hasWidth(int index) {
        return kind == Layout.Kind.SHEET || rows.get(index).count == sample.usualCount;
    }

    private boolean isOdd(int index, int widest) {
        return !hasWidth(index) || rows.get(index).filled() * 2 <= widest;
    }

    private boolean isAdjacent(int upper) {
        return rows.get(upper).lastLine + 1 == rows.get(upper + 1).line;
    }

    /** A header with one name looks like a title until data follows it. */
    private boolean headsColumns(int index) {
        return isAdjacent(index) && sample.hasLabelOverValues(index) && (hasWidth(index) || rows.size() - index == 2);
    }

    /** The first row is like those below it. Either there is no header, or its names are numbers. */
    private Found withoutContrast(int top) {
        Cells row = rows.get(top);
        List<String> numbers = new ArrayList<>();
        boolean labelled = false;
        boolean data = false;
        for (int c = 0; c < row.count; c++) {
            int column = c;
            String text = name(row, c);
            if (sample.look(top, c) == Look.LABEL) {
                labelled = true;
                data |= rows.stream()
                        .skip(top + 1)
                        .anyMatch(below -> name(below, column).equals(text));
            } else if (sample.look(top, c).isValue()) {
                numbers.add(text);
                data |= !text.matches("\\d{1,9}");
            }
        }
        if (data || !labelled) {
            return headerless(top);
        }
        int start = Integer.parseInt(numbers.get(0));
        if (numbers.size() > 2
                && IntStream.range(0, numbers.size()).allMatch(i -> Integer.parseInt(numbers.get(i)) == start + i)) {
            return found(top, top, names(top));
        }
        throw row.file.error(row.line, "AMBIGUOUS_HEADER", row.line);
    }

    /** Whether the next row has names too. One odd cell is not enough, or a bad first row would go missing. */
    private boolean isSecondLine(int upper) {
        int lower = upper + 1;
        if (!isAdjacent(upper)
                || lower == rows.size() - 1
                || !hasWidth(lower)
                || names(upper).equals(names(lower))) {
            return false;
        }
        int labels = 0;
        int dashes = 0;
        int textColumns = 0;
        boolean textContinues = true;
        for (int c = 0; c < Math.max(rows.get(upper).count, rows.get(lower).count); c++) {
            String text = name(rows.get(lower), c);
            if (sample.standsOut(lower, c)) {
                labels++;
            } else if (sample.look(lower, c).isValue()) {
                return false;
            } else if (sample.below(lower, c) == Look.LABEL) {
                textColumns++;
                textContinues &= text.isEmpty() || text.equals(name(rows.get(upper), c));
            } else if (text.equals("-")) {
                dashes++;
            }
        }
        if (textColumns > 0 && textContinues) {
            return labels + dashes > 0;
        }
        if (needsGroups(upper) && rows.get(lower).filled() > rows.get(upper).filled()) {
            // Over columns of words, only a few names spread out are a sign of groups.
            Cells groups = rows.get(upper);
            int first = groups.nextFilled(0);
            boolean spread = groups.filled() > 1 && groups.nextFilled(first + 1) > first + 1;
            return labels > 0
                    || (spread && groups.filled() * 2 <= rows.get(lower).filled());
        }
        return labels > 1 && (textColumns == 0 || needsGroups(upper));
    }

    private boolean isUnits(int upper) {
        return !needsGroups(upper)
                && rows.get(upper).count >= rows.get(upper + 1).count
                && IntStream.range(0, rows.get(upper + 1).count)
                        .noneMatch(c -> sample.look(upper + 1, c).isValue());
    }

    /** Whether a row leaves a column that has values unnamed, or gives two the same name. */
    private boolean needsGroups(int index) {
        int width = Math.max(rows.get(index).count, sample.usualCount);
        List<String> names = IntStream.range(0, width)
                .filter(c -> sample.below(index, c) != Look.BLANK)
                .mapToObj(c -> name(rows.get(index), c))
                .toList();
        return names.contains("") || names.stream().distinct().count() < names.size();
    }

    /** The lower name, or the upper where there is none; a name that repeats takes its group's name in front. */
    private List<String> combine(int upper, int lower) {
        List<String> lowerNames = names(lower);
        List<String> names = new ArrayList<>();
        String group = "";
        for (int c = 0; c < Math.max(rows.get(upper).count, rows.get(lower).count); c++) {
            String above = name(rows.get(upper), c);
            String name = name(rows.get(lower), c);
            group = above.isEmpty() ? group : above;
            if (name.isEmpty()) {
                names.add(above);
            } else {
                names.add(Collections.frequency(lowerNames, name) > 1 ? (group + " " + name).strip() : name);
            }
        }
        return names;
    }

    private List<String> names(int index) {
        Cells row = rows.get(index);
        return IntStream.range(0, row.count).mapToObj(c -> name(row, c)).toList();
    }

    private Found found(int first, int last, List<String> headers) {
        List<Cells> data = rows.subList(last + 1, rows.size());
        int named = headers.size();
        while (named > 1 && headers.get(named - 1).isEmpty()) {
            named--;
        }
        boolean loose = true;
        for (Cells row : data) {
            loose &= row.count < named || (!row.isBlank(named - 1) && row.nextFilled(named) == row.count);
        }
        int count = data.size() > 1 && data.get(0).count == sample.usualCount ? sample.usualCount : headers.size();
        return new Found(new Layout(kind, headers, rows.get(last).line, names(last), count, loose), first);
    }

    private Found headerless(int top) {
        int width = rows.get(top).count;
        return new Found(new Layout(kind, Collections.nCopies(width, ""), 0, List.of(), width, false), top);
    }
}
