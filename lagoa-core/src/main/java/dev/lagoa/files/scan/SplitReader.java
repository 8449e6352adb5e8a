package dev.lagoa.files.scan;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Parsers;
import dev.lagoa.files.cells.RecordReader;
import dev.lagoa.files.csv.CsvDialect;
import dev.lagoa.files.json.JsonDialect;
import dev.lagoa.files.schema.FilePlan;
import dev.lagoa.files.survey.FileSplit;
import dev.lagoa.files.survey.Layout;
import java.io.IOException;
import java.util.Arrays;

/** Reads one split of a file as typed rows. If the file was only sampled, any row unlike the sample fails it. */
final class SplitReader implements AutoCloseable {

    private final FilePlan plan;
    private final FileSplit split;
    private final Layout layout;
    private final ValueReader[] values;
    private final int[] dropped;
    private final RecordReader rows;

    /** Whether the last row held a line break, which the next split may have taken for the end of a row. */
    private boolean multiline;

    SplitReader(FilePlan.Task task) {
        plan = task.plan();
        split = task.split();
        layout = plan.layout();
        Parsers parsers = new Parsers(plan.options());
        values = new ValueReader[plan.readings().size()];
        Arrays.setAll(
                values,
                i -> new ValueReader(
                        i, plan.schema().fields()[i], plan.readings().get(i), plan.options(), parsers));
        dropped = plan.dropped().stream().mapToInt(Integer::intValue).toArray();
        try {
            rows = open(plan, split);
        } catch (IOException e) {
            throw plan.file().unreadable(e);
        } catch (LagoaException e) {
            throw plan.guessed() ? plan.file().error(RecordReader.WRONG_GUESS) : e;
        }
    }

    private static RecordReader open(FilePlan plan, FileSplit split) throws IOException {
        if (plan.dialect() instanceof JsonDialect json && json.splittable()) {
            return json.open(plan.file(), split.start(), split.end());
        }
        if (!(plan.dialect() instanceof CsvDialect csv && csv.splittable())) {
            return plan.dialect().open(plan.file());
        }
        return split.firstLine() > 0
                ? csv.open(plan.file(), split.start(), split.firstLine())
                : csv.open(plan.file(), split.start() - 1, 0).skipLine();
    }

    /** Gives the next row to the sink; false when there is none. */
    boolean next(RowSink sink) {
        try {
            for (Cells row = rows.next(); row != null; row = rows.next()) {
                if (row.offset >= split.end() || row.line > split.lastLine()) {
                    break;
                }
                if (row.line >= split.firstLine() && isData(row)) {
                    ValueReader.read(values, row, sink);
                    multiline = row.lastLine > row.line;
                    return true;
                }
            }
            if (multiline && split.end() != Long.MAX_VALUE) {
                throw plan.file().error(RecordReader.WRONG_GUESS);
            }
            return false;
        } catch (IOException e) {
            throw plan.file().unreadable(e);
        } catch (LagoaException e) {
            throw plan.guessed() ? plan.file().error(RecordReader.WRONG_GUESS) : e;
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
                throw plan.file().error(RecordReader.WRONG_GUESS);
            }
        }
        return !filler;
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
