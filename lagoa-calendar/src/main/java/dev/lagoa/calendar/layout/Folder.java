package dev.lagoa.calendar.layout;

import dev.lagoa.calendar.text.Phrase;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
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

    private final Phrase label;

    Folder(String label) {
        this.label = Phrase.of(label);
    }

    public Phrase label() {
        return label;
    }

    public <R> Column<R> date(String name, Function<R, LocalDate> value, String description) {
        return column(name, Column.Type.DATE, value::apply, description);
    }

    public <R> Column<R> number(String name, ToLongFunction<R> value, String description) {
        return column(name, Column.Type.INTEGER, row -> Math.toIntExact(value.applyAsLong(row)), description);
    }

    public <R> Column<R> flag(String name, Predicate<R> value, String description) {
        return column(name, Column.Type.INTEGER, row -> value.test(row) ? 1 : 0, description);
    }

    public <R> Column<R> text(String name, Function<R, String> value, String description) {
        return column(name, Column.Type.TEXT, value::apply, description);
    }

    public <R> Column<R> optionalText(String name, Function<R, Optional<String>> value, String description) {
        return column(name, Column.Type.TEXT, row -> value.apply(row).orElse(null), description);
    }

    private <R> Column<R> column(
            String name, Column.Type type, Function<R, @Nullable Object> value, String description) {
        return new Column<>(Phrase.of(name), type, this, Phrase.of(description), Optional.empty(), false, value);
    }
}
