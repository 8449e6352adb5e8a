package dev.lagoa.calendar;

import static dev.lagoa.calendar.layout.Folder.DAYS;
import static dev.lagoa.calendar.layout.Folder.MONTHS;
import static dev.lagoa.calendar.layout.Folder.PERIODS;
import static dev.lagoa.calendar.layout.Folder.QUARTERS;
import static dev.lagoa.calendar.layout.Folder.WEEKS;
import static dev.lagoa.calendar.layout.Folder.YEARS;

import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.text.Phrase;
import java.time.temporal.IsoFields;
import java.util.List;

/** The integer key, the bounds of each period, and the periods that the standard columns lack. */
final class PeriodColumns {
    private static final Phrase HALF = Phrase.of("S|H|S");
    private static final Phrase FORTNIGHT = Phrase.of("Q|F|Q");

    private PeriodColumns() {}

    static List<Column<Day>> key() {
        return List.of(DAYS.hiddenNumber(
                "DataChave", day -> day.periodKey(1) * 100L + day.date().getDayOfMonth()));
    }

    static List<Column<Day>> boundaries() {
        return List.of(
                WEEKS.date("InicioSemana", Day::weekStart),
                WEEKS.date("FimSemana", day -> day.weekStart().plusDays(6)),
                PERIODS.date("InicioQuinzena", day -> day.date().withDayOfMonth(day.fortnight() == 1 ? 1 : 16)),
                PERIODS.date(
                        "FimQuinzena", day -> day.fortnight() == 1 ? day.date().withDayOfMonth(15) : day.periodEnd(1)),
                MONTHS.date("InicioMes", day -> day.periodStart(1)),
                MONTHS.date("FimMes", day -> day.periodEnd(1)),
                PERIODS.date("InicioBimestre", day -> day.periodStart(2)),
                PERIODS.date("FimBimestre", day -> day.periodEnd(2)),
                QUARTERS.date("InicioTrimestre", day -> day.periodStart(3)),
                QUARTERS.date("FimTrimestre", day -> day.periodEnd(3)),
                PERIODS.date("InicioSemestre", day -> day.periodStart(6)),
                PERIODS.date("FimSemestre", day -> day.periodEnd(6)),
                YEARS.date("InicioAno", day -> day.periodStart(12)),
                YEARS.date("FimAno", day -> day.periodEnd(12)));
    }

    static List<Column<Day>> periods() {
        return List.of(
                PERIODS.number("SemestreNum", day -> day.period(6)),
                PERIODS.hiddenNumber("SemestreAnoNum", day -> day.periodKey(6)),
                PERIODS.sortedText(
                        "SemestreAnoNome",
                        "SemestreAnoNum",
                        day -> day.translate(HALF) + day.period(6) + "-" + day.year()),
                PERIODS.number("BimestreNum", day -> day.period(2)),
                PERIODS.hiddenNumber("BimestreAnoNum", day -> day.periodKey(2)),
                PERIODS.sortedText("BimestreAnoNome", "BimestreAnoNum", day -> "B" + day.period(2) + "-" + day.year()),
                PERIODS.number("QuinzenaNum", Day::fortnight),
                PERIODS.hiddenNumber("QuinzenaMesAnoNum", day -> day.periodKey(1) * 10L + day.fortnight()),
                PERIODS.sortedText(
                        "QuinzenaMesAnoNome",
                        "QuinzenaMesAnoNum",
                        day -> day.translate(FORTNIGHT) + day.fortnight() + " " + day.monthLabel()),
                WEEKS.number("SemanaDoMes", day -> day.date().get(day.weeks().weekOfMonth())),
                WEEKS.number("SemanaDoAno", day -> day.date().get(day.weeks().weekOfYear())),
                DAYS.number("DiaDoTrimestre", day -> day.date().get(IsoFields.DAY_OF_QUARTER)),
                DAYS.number("DiaDoAno", day -> day.date().getDayOfYear()),
                MONTHS.number("DiasNoMes", day -> day.date().lengthOfMonth()));
    }
}
