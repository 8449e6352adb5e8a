package dev.lagoa.calendar;

import static dev.lagoa.calendar.layout.Folder.BUSINESS;
import static dev.lagoa.calendar.layout.Folder.DAYS;
import static dev.lagoa.calendar.layout.Folder.MONTHS;
import static dev.lagoa.calendar.layout.Folder.QUARTERS;
import static dev.lagoa.calendar.layout.Folder.WEEKS;
import static dev.lagoa.calendar.layout.Folder.YEARS;

import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.text.Phrase;
import java.util.List;
import java.util.Optional;

/** The 32 columns that every date table has. Reports depend on their names, order and labels. */
final class StandardColumns {
    private static final Phrase THIS_DATE = Phrase.of("Data atual|Current date|Fecha actual");
    private static final Phrase THIS_WEEK = Phrase.of("Semana atual|Current week|Semana actual");
    private static final Phrase THIS_MONTH = Phrase.of("Mês atual|Current month|Mes actual");
    private static final Phrase THIS_QUARTER = Phrase.of("Trimestre atual|Current quarter|Trimestre actual");
    private static final Phrase THIS_YEAR = Phrase.of("Ano atual|Current year|Año actual");

    private StandardColumns() {}

    static List<Column<Day>> all() {
        return List.of(
                DAYS.date("Data", Day::date),
                BUSINESS.optionalText("Feriado", StandardColumns::holidayNames),
                BUSINESS.flag("E_Feriado", day -> !day.holidays().isEmpty()),
                YEARS.number("Ano", Day::year),
                DAYS.number("Dia", day -> day.date().getDayOfMonth()),
                MONTHS.number("MesNum", Day::month),
                MONTHS.<Day>text("MesNome", Day::monthName).sortBy("MesNum"),
                MONTHS.<Day>text("MesNomeAbrev", Day::shortMonthName).sortBy("MesNum"),
                MONTHS.<Day>text("MesAnoNome", day -> day.monthLabel()).sortBy("MesAnoNum"),
                MONTHS.number("MesAnoNum", day -> day.periodKey(1)),
                QUARTERS.number("TrimestreNum", day -> day.period(3)),
                QUARTERS.number("TrimestreAnoNum", day -> day.periodKey(3)),
                QUARTERS.<Day>text("TrimestreAnoNome", Day::quarterLabel).sortBy("TrimestreAnoNum"),
                DAYS.number("DiaSemanaNum", Day::weekday),
                DAYS.<Day>text(
                                "DiaSemanaNome",
                                day -> day.language().name(day.date().getDayOfWeek()))
                        .sortBy("DiaSemanaNum"),
                DAYS.<Day>text(
                                "DiaSemanaNomeAbrev",
                                day -> day.language().shortName(day.date().getDayOfWeek()))
                        .sortBy("DiaSemanaNum"),
                WEEKS.number("SemanaIsoNum", Day::isoWeek),
                YEARS.number("AnoIso", Day::isoYear),
                WEEKS.number("SemanaAnoIsoNum", Day::isoWeekKey),
                WEEKS.<Day>text("SemanaAnoIsoNome", Day::isoWeekLabel).sortBy("SemanaAnoIsoNum"),
                BUSINESS.flag("E_FinalSemana", day -> day.table().businessDays().isWeekend(day.date())),
                BUSINESS.flag("E_DiaUtil", day -> day.table().businessDays().isBusinessDay(day.date())),
                DAYS.<Day>text(
                                "DataAtual",
                                day -> day.equals(day.today())
                                        ? day.translate(THIS_DATE)
                                        : day.date().toString())
                        .sortBy("Data"),
                WEEKS.<Day>text(
                                "SemanaAtual",
                                day -> day.isoWeekKey() == day.today().isoWeekKey()
                                        ? day.translate(THIS_WEEK)
                                        : day.isoWeekLabel())
                        .sortBy("SemanaAnoIsoNum"),
                MONTHS.<Day>text("MesAtual", day -> isCurrent(day, 1) ? day.translate(THIS_MONTH) : day.monthLabel())
                        .sortBy("MesAnoNum"),
                QUARTERS.<Day>text(
                                "TrimestreAtual",
                                day -> isCurrent(day, 3) ? day.translate(THIS_QUARTER) : day.quarterLabel())
                        .sortBy("TrimestreAnoNum"),
                YEARS.<Day>text(
                                "AnoAtual",
                                day -> isCurrent(day, 12) ? day.translate(THIS_YEAR) : Integer.toString(day.year()))
                        .sortBy("Ano"),
                YEARS.text("AnoFiscal", day -> day.fiscal().label(day.date())),
                MONTHS.number("MesFiscalNum", day -> day.fiscal().month(day.date())),
                MONTHS.<Day>text("MesFiscalNome", Day::monthName).sortBy("MesFiscalNum"),
                MONTHS.<Day>text("MesFiscalNomeAbrev", Day::shortMonthName).sortBy("MesFiscalNum"),
                QUARTERS.text(
                        "TrimestreFiscal", day -> day.quarterName(day.fiscal().quarter(day.date()))));
    }

    private static Optional<String> holidayNames(Day day) {
        return day.holidays().stream().map(Holiday::name).reduce((left, right) -> left + " / " + right);
    }

    private static boolean isCurrent(Day day, int months) {
        return day.periodKey(months) == day.today().periodKey(months);
    }
}
