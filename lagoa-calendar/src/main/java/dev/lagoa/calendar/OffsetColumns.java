package dev.lagoa.calendar;

import static dev.lagoa.calendar.layout.Folder.RELATIVE;

import dev.lagoa.calendar.layout.Column;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The columns that place a date relative to today. */
final class OffsetColumns {

    private OffsetColumns() {}

    static List<Column<Day>> all() {
        return List.of(
                RELATIVE.number(
                        "DiaOffset|DayOffset|DiaOffset",
                        day -> ChronoUnit.DAYS.between(day.today().date(), day.date()),
                        "Dias desde hoje; ontem é -1.|Days from today; yesterday is -1.|Días desde hoy; ayer es -1."),
                RELATIVE.number(
                        "SemanaOffset|WeekOffset|SemanaOffset",
                        day -> ChronoUnit.WEEKS.between(day.today().weekStart(), day.weekStart()),
                        "Semanas desde a atual.|Weeks from the current one.|Semanas desde la actual."),
                RELATIVE.number(
                        "QuinzenaOffset|FortnightOffset|QuincenaOffset",
                        day -> offset(day, 1) * 2
                                + day.fortnight()
                                - day.today().fortnight(),
                        "Quinzenas desde a atual.|Fortnights from the current one.|Quincenas desde la actual."),
                RELATIVE.number(
                        "MesOffset|MonthOffset|MesOffset",
                        day -> offset(day, 1),
                        "Meses desde o atual.|Months from the current one.|Meses desde el actual."),
                RELATIVE.number(
                        "BimestreOffset|BimesterOffset|BimestreOffset",
                        day -> offset(day, 2),
                        "Bimestres desde o atual.|Bimesters from the current one.|Bimestres desde el actual."),
                RELATIVE.number(
                        "TrimestreOffset|QuarterOffset|TrimestreOffset",
                        day -> offset(day, 3),
                        "Trimestres desde o atual.|Quarters from the current one.|Trimestres desde el actual."),
                RELATIVE.number(
                        "SemestreOffset|HalfYearOffset|SemestreOffset",
                        day -> offset(day, 6),
                        "Semestres desde o atual.|Half-years from the current one.|Semestres desde el actual."),
                RELATIVE.number(
                        "AnoOffset|YearOffset|AnioOffset",
                        day -> offset(day, 12),
                        "Anos desde o atual.|Years from the current one.|Años desde el actual."),
                RELATIVE.number(
                        "TrimestreFiscalOffset|FiscalQuarterOffset|TrimestreFiscalOffset",
                        day -> ChronoUnit.MONTHS.between(
                                        day.fiscal().quarterStart(day.today().date()),
                                        day.fiscal().quarterStart(day.date()))
                                / 3,
                        "Trimestres fiscais desde o atual.|Fiscal quarters from the current one.|Trimestres fiscales desde el actual."),
                RELATIVE.number(
                        "AnoFiscalOffset|FiscalYearOffset|AnioFiscalOffset",
                        day -> day.fiscal().number(day.date())
                                - day.fiscal().number(day.today().date()),
                        "Anos fiscais desde o atual.|Fiscal years from the current one.|Años fiscales desde el actual."),
                RELATIVE.flag(
                        "E_AteHoje|IsToDate|EsHastaHoy",
                        day -> isSince(day, LocalDate.MIN),
                        "1 até hoje, inclusive.|1 up to and including today.|1 hasta hoy, inclusive."),
                RELATIVE.flag(
                        "E_SemanaAteHoje|IsWeekToDate|EsSemanaHastaHoy",
                        day -> isSince(day, day.today().weekStart()),
                        "1 do início desta semana até hoje.|1 from the start of this week to today.|1 desde el inicio de esta semana hasta hoy."),
                RELATIVE.flag(
                        "E_MesAteHoje|IsMonthToDate|EsMesHastaHoy",
                        day -> isSince(day, day.today().periodStart(1)),
                        "1 do início deste mês até hoje.|1 from the start of this month to today.|1 desde el inicio de este mes hasta hoy."),
                RELATIVE.flag(
                        "E_TrimestreAteHoje|IsQuarterToDate|EsTrimestreHastaHoy",
                        day -> isSince(day, day.today().periodStart(3)),
                        "1 do início deste trimestre até hoje.|1 from the start of this quarter to today.|1 desde el inicio de este trimestre hasta hoy."),
                RELATIVE.flag(
                        "E_AnoAteHoje|IsYearToDate|EsAnioHastaHoy",
                        day -> isSince(day, day.today().periodStart(12)),
                        "1 do início deste ano até hoje.|1 from the start of this year to today.|1 desde el inicio de este año hasta hoy."),
                RELATIVE.flag(
                        "E_AnoFiscalAteHoje|IsFiscalYearToDate|EsAnioFiscalHastaHoy",
                        day -> isSince(day, day.fiscal().start(day.today().date())),
                        "1 do início deste ano fiscal até hoje.|1 from the start of this fiscal year to today.|1 desde el inicio de este año fiscal hasta hoy."),
                RELATIVE.flag(
                        "E_AteHojeEmCadaAno|IsToDateInEachYear|EsHastaHoyEnCadaAnio",
                        day -> !MonthDay.from(day.date())
                                .isAfter(MonthDay.from(day.today().date())),
                        "1 até o dia e mês de hoje, em todos os anos.|1 up to today's day and month, in every year.|1 hasta el día y mes de hoy, en todos los años."));
    }

    private static long offset(Day day, int months) {
        return ChronoUnit.MONTHS.between(day.today().periodStart(months), day.periodStart(months)) / months;
    }

    private static boolean isSince(Day day, LocalDate start) {
        return !day.date().isBefore(start) && !day.date().isAfter(day.today().date());
    }
}
