package dev.lagoa.calendar;

import static dev.lagoa.calendar.layout.Folder.CLOSING;
import static dev.lagoa.calendar.layout.Folder.FISCAL;
import static dev.lagoa.calendar.layout.Folder.RETAIL;

import dev.lagoa.calendar.layout.Column;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The columns of a company's own years and months: fiscal, retail and closing. */
final class FiscalColumns {

    private FiscalColumns() {}

    static List<Column<Day>> fiscal() {
        return List.of(
                FISCAL.number("AnoFiscalNum", day -> day.fiscalYear()),
                FISCAL.number("SemestreFiscalNum", day -> (day.fiscal().month(day.date()) + 5) / 6),
                FISCAL.number("TrimestreFiscalNum", day -> day.fiscalQuarter()),
                FISCAL.hiddenNumber("TrimestreAnoFiscalNum", day -> day.fiscalYear() * 100L + day.fiscalQuarter()),
                FISCAL.sortedText(
                        "TrimestreAnoFiscalNome",
                        "TrimestreAnoFiscalNum",
                        day -> day.quarterName(day.fiscalQuarter()) + " "
                                + day.fiscal().label(day.date())),
                FISCAL.number(
                        "MesAnoFiscalNum",
                        day -> day.fiscalYear() * 100L + day.fiscal().month(day.date())),
                FISCAL.number("DiaDoAnoFiscal", day -> dayNumber(day.fiscal().start(day.date()), day)),
                FISCAL.date("InicioTrimestreFiscal", day -> day.fiscalQuarterStart()),
                FISCAL.date(
                        "FimTrimestreFiscal",
                        day -> day.fiscalQuarterStart().plusMonths(3).minusDays(1)),
                FISCAL.date("InicioAnoFiscal", day -> day.fiscal().start(day.date())),
                FISCAL.date(
                        "FimAnoFiscal",
                        day -> day.fiscal().start(day.date()).plusYears(1).minusDays(1)));
    }

    static List<Column<Day>> retail() {
        return List.of(
                RETAIL.number("AnoVarejo", day -> day.retail().year()),
                RETAIL.number("TrimestreVarejoNum", day -> day.retail().quarter()),
                RETAIL.hiddenNumber(
                        "TrimestreAnoVarejoNum",
                        day -> day.retail().year() * 100L + day.retail().quarter()),
                RETAIL.sortedText(
                        "TrimestreAnoVarejoNome",
                        "TrimestreAnoVarejoNum",
                        day -> day.quarterName(day.retail().quarter()) + "-"
                                + day.retail().year()),
                RETAIL.number("PeriodoVarejoNum", day -> day.retail().period()),
                RETAIL.hiddenNumber(
                        "PeriodoAnoVarejoNum",
                        day -> day.retail().year() * 100L + day.retail().period()),
                RETAIL.sortedText(
                        "PeriodoAnoVarejoNome",
                        "PeriodoAnoVarejoNum",
                        day -> "P" + Day.twoDigits(day.retail().period()) + "-"
                                + day.retail().year()),
                RETAIL.number("SemanaVarejoNum", day -> day.retail().week()),
                RETAIL.hiddenNumber(
                        "SemanaAnoVarejoNum",
                        day -> day.retail().year() * 100L + day.retail().week()),
                RETAIL.sortedText(
                        "SemanaAnoVarejoNome",
                        "SemanaAnoVarejoNum",
                        day -> day.weekLabel(day.retail().week(), day.retail().year())),
                RETAIL.number("SemanasNoAnoVarejo", day -> day.retail().weeksInYear()),
                RETAIL.date("InicioPeriodoVarejo", day -> day.retail().periodStart()),
                RETAIL.date("FimPeriodoVarejo", day -> day.retail().periodEnd()),
                RETAIL.date("InicioAnoVarejo", day -> day.retail().yearStart()),
                RETAIL.date("FimAnoVarejo", day -> day.retail().yearEnd()),
                RETAIL.number("PeriodoVarejoOffset", day -> retailPeriods(day) - retailPeriods(day.today())),
                RETAIL.number(
                        "AnoVarejoOffset",
                        day -> day.retail().year() - day.today().retail().year()));
    }

    static List<Column<Day>> closing() {
        return List.of(
                CLOSING.number("AnoFechamento", day -> day.closingMonth().getYear()),
                CLOSING.number("MesFechamentoNum", day -> day.closingMonth().getMonthValue()),
                CLOSING.sortedText(
                        "MesFechamentoNome",
                        "MesFechamentoNum",
                        day -> day.language().name(day.closingMonth().getMonth())),
                CLOSING.hiddenNumber(
                        "MesAnoFechamentoNum",
                        day -> day.closingMonth().getYear() * 100L
                                + day.closingMonth().getMonthValue()),
                CLOSING.sortedText(
                        "MesAnoFechamentoNome", "MesAnoFechamentoNum", day -> day.monthLabel(day.closingMonth())),
                CLOSING.number("DiaDoFechamento", day -> dayNumber(day.closing().start(day.closingMonth()), day)),
                CLOSING.date("InicioFechamento", day -> day.closing().start(day.closingMonth())),
                CLOSING.date("FimFechamento", day -> day.closing().end(day.closingMonth())),
                CLOSING.number(
                        "MesFechamentoOffset",
                        day -> ChronoUnit.MONTHS.between(day.today().closingMonth(), day.closingMonth())));
    }

    private static long dayNumber(LocalDate first, Day day) {
        return ChronoUnit.DAYS.between(first, day.date()) + 1;
    }

    private static long retailPeriods(Day day) {
        return day.retail().year() * 12L + day.retail().period();
    }
}
