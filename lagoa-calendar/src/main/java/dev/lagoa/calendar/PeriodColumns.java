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
        return List.of(DAYS.<Day>number(
                        "DataChave|DateKey|FechaClave",
                        day -> day.periodKey(1) * 100L + day.date().getDayOfMonth(),
                        "A data como número: 20240131.|The date as a number: 20240131.|La fecha como número: 20240131.")
                .hide());
    }

    static List<Column<Day>> boundaries() {
        return List.of(
                WEEKS.date(
                        "InicioSemana|WeekStart|InicioSemana",
                        Day::weekStart,
                        "Primeiro dia da semana.|First day of the week.|Primer día de la semana."),
                WEEKS.date(
                        "FimSemana|WeekEnd|FinSemana",
                        day -> day.weekStart().plusDays(6),
                        "Último dia da semana.|Last day of the week.|Último día de la semana."),
                PERIODS.date(
                        "InicioQuinzena|FortnightStart|InicioQuincena",
                        day -> day.date().withDayOfMonth(day.fortnight() == 1 ? 1 : 16),
                        "Primeiro dia da quinzena.|First day of the fortnight.|Primer día de la quincena."),
                PERIODS.date(
                        "FimQuinzena|FortnightEnd|FinQuincena",
                        day -> day.fortnight() == 1 ? day.date().withDayOfMonth(15) : day.periodEnd(1),
                        "Último dia da quinzena.|Last day of the fortnight.|Último día de la quincena."),
                MONTHS.date(
                        "InicioMes|MonthStart|InicioMes",
                        day -> day.periodStart(1),
                        "Primeiro dia do mês.|First day of the month.|Primer día del mes."),
                MONTHS.date(
                        "FimMes|MonthEnd|FinMes",
                        day -> day.periodEnd(1),
                        "Último dia do mês.|Last day of the month.|Último día del mes."),
                PERIODS.date(
                        "InicioBimestre|BimesterStart|InicioBimestre",
                        day -> day.periodStart(2),
                        "Primeiro dia do bimestre.|First day of the bimester.|Primer día del bimestre."),
                PERIODS.date(
                        "FimBimestre|BimesterEnd|FinBimestre",
                        day -> day.periodEnd(2),
                        "Último dia do bimestre.|Last day of the bimester.|Último día del bimestre."),
                QUARTERS.date(
                        "InicioTrimestre|QuarterStart|InicioTrimestre",
                        day -> day.periodStart(3),
                        "Primeiro dia do trimestre.|First day of the quarter.|Primer día del trimestre."),
                QUARTERS.date(
                        "FimTrimestre|QuarterEnd|FinTrimestre",
                        day -> day.periodEnd(3),
                        "Último dia do trimestre.|Last day of the quarter.|Último día del trimestre."),
                PERIODS.date(
                        "InicioSemestre|HalfYearStart|InicioSemestre",
                        day -> day.periodStart(6),
                        "Primeiro dia do semestre.|First day of the half-year.|Primer día del semestre."),
                PERIODS.date(
                        "FimSemestre|HalfYearEnd|FinSemestre",
                        day -> day.periodEnd(6),
                        "Último dia do semestre.|Last day of the half-year.|Último día del semestre."),
                YEARS.date(
                        "InicioAno|YearStart|InicioAnio",
                        day -> day.periodStart(12),
                        "Primeiro dia do ano.|First day of the year.|Primer día del año."),
                YEARS.date(
                        "FimAno|YearEnd|FinAnio",
                        day -> day.periodEnd(12),
                        "Último dia do ano.|Last day of the year.|Último día del año."));
    }

    static List<Column<Day>> periods() {
        return List.of(
                PERIODS.number(
                        "SemestreNum|HalfYearNumber|SemestreNum",
                        day -> day.period(6),
                        "Semestre, 1 ou 2.|Half-year, 1 or 2.|Semestre, 1 o 2."),
                PERIODS.<Day>number(
                                "SemestreAnoNum|HalfYearYearNumber|SemestreAnioNum",
                                day -> day.periodKey(6),
                                "Ano e semestre: 202401.|Year and half: 202401.|Año y semestre: 202401.")
                        .hide(),
                PERIODS.<Day>text(
                                "SemestreAnoNome|HalfYearYearName|SemestreAnioNombre",
                                day -> day.say(HALF) + day.period(6) + "-" + day.year(),
                                "Semestre e ano: S1-2024.|Half and year: H1-2024.|Semestre y año: S1-2024.")
                        .sortBy("SemestreAnoNum"),
                PERIODS.number(
                        "BimestreNum|BimesterNumber|BimestreNum",
                        day -> day.period(2),
                        "Bimestre, de 1 a 6.|Two-month period, 1 to 6.|Bimestre, de 1 a 6."),
                PERIODS.<Day>number(
                                "BimestreAnoNum|BimesterYearNumber|BimestreAnioNum",
                                day -> day.periodKey(2),
                                "Ano e bimestre: 202401.|Year and bimester: 202401.|Año y bimestre: 202401.")
                        .hide(),
                PERIODS.<Day>text(
                                "BimestreAnoNome|BimesterYearName|BimestreAnioNombre",
                                day -> "B" + day.period(2) + "-" + day.year(),
                                "Bimestre e ano: B1-2024.|Bimester and year: B1-2024.|Bimestre y año: B1-2024.")
                        .sortBy("BimestreAnoNum"),
                PERIODS.number(
                        "QuinzenaNum|FortnightNumber|QuincenaNum",
                        Day::fortnight,
                        "1 até o dia 15, depois 2.|1 up to the 15th, then 2.|1 hasta el día 15, luego 2."),
                PERIODS.<Day>number(
                                "QuinzenaMesAnoNum|FortnightMonthNumber|QuincenaMesAnioNum",
                                day -> day.periodKey(1) * 10L + day.fortnight(),
                                "Ano, mês e quinzena: 2024011.|Year, month and fortnight: 2024011.|Año, mes y quincena: 2024011.")
                        .hide(),
                PERIODS.<Day>text(
                                "QuinzenaMesAnoNome|FortnightMonthName|QuincenaMesAnioNombre",
                                day -> day.say(FORTNIGHT) + day.fortnight() + " " + day.monthLabel(),
                                "Quinzena e mês: Q1 Jan/24.|Fortnight and month: F1 Jan/24.|Quincena y mes: Q1 Ene/24.")
                        .sortBy("QuinzenaMesAnoNum"),
                WEEKS.number(
                        "SemanaDoMes|WeekOfMonth|SemanaDelMes",
                        day -> day.date().get(day.weeks().weekOfMonth()),
                        "Semana do mês; a primeira contém o dia 1.|Week of the month; the first holds the 1st.|Semana del mes; la primera contiene el día 1."),
                WEEKS.number(
                        "SemanaDoAno|WeekOfYear|SemanaDelAnio",
                        day -> day.date().get(day.weeks().weekOfYear()),
                        "Semana do ano; a primeira contém 1º de janeiro.|Week of the year; the first holds 1 January.|Semana del año; la primera contiene el 1 de enero."),
                DAYS.number(
                        "DiaDoTrimestre|DayOfQuarter|DiaDelTrimestre",
                        day -> day.date().get(IsoFields.DAY_OF_QUARTER),
                        "Dia do trimestre, de 1 a 92.|Day of the quarter, 1 to 92.|Día del trimestre, de 1 a 92."),
                DAYS.number(
                        "DiaDoAno|DayOfYear|DiaDelAnio",
                        day -> day.date().getDayOfYear(),
                        "Dia do ano, de 1 a 366.|Day of the year, 1 to 366.|Día del año, de 1 a 366."),
                MONTHS.number(
                        "DiasNoMes|DaysInMonth|DiasDelMes",
                        day -> day.date().lengthOfMonth(),
                        "Número de dias do mês.|Number of days in the month.|Número de días del mes."));
    }
}
