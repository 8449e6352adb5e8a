package dev.lagoa.files.scan;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Parsers;
import dev.lagoa.files.cells.RecordReader;
import dev.lagoa.files.csv.CsvDialect;
import dev.lagoa.files.schema.FilePlan;
import dev.lagoa.files.survey.FileSplit;
import dev.lagoa.files.survey.Layout;
import java.io.IOException;
import java.util.Arrays;

/** Reads one piece of a file as typed rows. In a file that was only sampled, any surprise fails it. */
final class SplitReader implements AutoCloseable {
    /** The condition of a failure that a survey of the whole file will either get past or explain. */
    static final String WRONG_GUESS = "WRONG_GUESS";

    private final FilePlan plan;
    private final FileSplit piece;
    private final Layout layout;
    private final ValueReader[] values;
    private final int[] dropped;
    private final RecordReader rows;

    /** Whether the row last read held a line break, which the next blind piece may have taken for a row's end. */
    private boolean multiline;

    SplitReader(FilePlan.Task task) {
        plan = task.plan();
        piece = task.piece();
        layout = plan.layout();
        Parsers parsers = new Parsers(plan.options());
        values = new ValueReader[plan.readings().size()];
        Arrays.setAll(
                values,
                i -> new ValueReader(
                        i, plan.schema().fields()[i], plan.readings().get(i), plan.options(), parsers));
        dropped = plan.dropped().stream().mapToInt(Integer::intValue).toArray();
        try {
            rows = open(plan, piece);
        } catch (IOException e) {
            throw plan.file().unreadable(e);
        }
    }

    private static RecordReader open(FilePlan plan, FileSplit piece) throws IOException {
        if (!(plan.dialect() instanceof CsvDialect csv && csv.splittable())) {
            return plan.dialect().open(plan.file());
        }
        return piece.firstLine() > 0
                ? csv.open(plan.file(), piece.start(), piece.firstLine())
                : csv.open(plan.file(), piece.start() - 1, 0).skipLine();
    }

    /** Gives the next row to the sink; false when there is none. */
    boolean next(RowSink sink) {
        try {
            for (Cells row = rows.next(); row != null; row = rows.next()) {
                if (row.offset >= piece.end() || row.line > piece.lastLine()) {
                    break;
                }
                if (row.line >= piece.firstLine() && isData(row)) {
                    ValueReader.read(values, row, sink);
                    multiline = row.lastLine > row.line;
                    return true;
                }
            }
            if (multiline && piece.end() != Long.MAX_VALUE) {
                throw wrongGuess();
            }
            return false;
        } catch (IOException e) {
            throw plan.file().unreadable(e);
        } catch (LagoaException e) {
            throw plan.guessed() ? wrongGuess() : e;
        }
    }

    private boolean isData(Cells row) {
        boolean filler = layout.isBlank(row) || layout.repeatsHeader(row);
        if (!filler && !layout.fits(row)) {
            throw layout.ragged(row, false);
        }
        if (plan.guessed()) {
            // Only a whole survey can report a line that is left out, or name a column that has no header.
            boolean surprising = filler;
            for (int index : dropped) {
                surprising |= !row.isBlank(index);
            }
            if (surprising) {
                throw wrongGuess();
            }
        }
        return !filler;
    }

    private LagoaException wrongGuess() {
        return plan.file().error(WRONG_GUESS);
    }

    @Override
    public void close() {
        try {
            rows.close();
        } catch (IOException e) {
            throw plan.file().unreadable(e);
        }
    }
}
