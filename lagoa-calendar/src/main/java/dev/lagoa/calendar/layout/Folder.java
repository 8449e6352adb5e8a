package dev.lagoa.calendar.layout;

import dev.lagoa.calendar.text.Phrase;
import dev.lagoa.calendar.text.ResourceFile;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A display folder in Power BI's field list. Columns are declared through the folder that shows them. */
public enum Folder {
    YEARS("Ano|Year|Año"),
    DAYS("Dia|Day|Día"),
    BUSINESS("Dias Úteis / Feriados|Business Days / Holidays|Días Hábiles / Festivos"),
    MONTHS("Meses|Months|Meses"),
    WEEKS("Semanas|Weeks|Semanas"),
    QUARTERS("Trimestres|Quarters|Trimestres"),
    PERIODS("Outros Períodos|Other Periods|Otros Períodos"),
    RELATIVE("Relativo a Hoje|Relative to Today|Relativo a Hoy"),
    FISCAL("Fiscal|Fiscal|Fiscal"),
    RETAIL("Varejo|Retail|Comercial"),
    CLOSING("Fechamento|Closing|Cierre"),
    TIME("Horário|Time|Horario");

    /** The line of {@code columns.txt} for each column id, which holds its names and descriptions. */
    private static final Map<String, String> TEXTS = ResourceFile.lines("columns.txt").stream()
            .collect(Collectors.toMap(line -> line.substring(0, line.indexOf('|')), line -> line));

    private final Phrase label;

    Folder(String label) {
        this.label = Phrase.of(label);
    }

    public Phrase label() {
        return label;
    }

    public <R> Column<R> date(String id, Function<R, LocalDate> value) {
        return column(id, Column.Type.DATE, value::apply);
    }

    public <R> Column<R> number(String id, ToLongFunction<R> value) {
        return column(id, Column.Type.INTEGER, row -> Math.toIntExact(value.applyAsLong(row)));
    }

    /** A key or a sort order, which report authors have no use for. */
    public <R> Column<R> hiddenNumber(String id, ToLongFunction<R> value) {
        return column(
                id,
                Column.Type.INTEGER,
                Optional.empty(),
                true,
                number(id, value).value());
    }

    /** A label that Power BI sorts by the column with the id {@code sortedBy}. */
    public <R> Column<R> sortedText(String id, String sortedBy, Function<R, String> value) {
        return column(id, Column.Type.TEXT, Optional.of(sortedBy), false, value::apply);
    }

    public <R> Column<R> flag(String id, Predicate<R> value) {
        return column(id, Column.Type.INTEGER, row -> value.test(row) ? 1 : 0);
    }

    public <R> Column<R> text(String id, Function<R, String> value) {
        return column(id, Column.Type.TEXT, value::apply);
    }

    public <R> Column<R> optionalText(String id, Function<R, Optional<String>> value) {
        return column(id, Column.Type.TEXT, row -> value.apply(row).orElse(null));
    }

    private <R> Column<R> column(String id, Column.Type type, Function<R, @Nullable Object> value) {
        return column(id, type, Optional.empty(), false, value);
    }

    private <R> Column<R> column(
            String id,
            Column.Type type,
            Optional<String> sortedBy,
            boolean hidden,
            Function<R, @Nullable Object> value) {
        String[] texts = Objects.requireNonNull(TEXTS.get(id), id).split(" = ", 2);
        return new Column<>(Phrase.of(texts[0]), type, this, Phrase.of(texts[1]), sortedBy, hidden, value);
    }
}
