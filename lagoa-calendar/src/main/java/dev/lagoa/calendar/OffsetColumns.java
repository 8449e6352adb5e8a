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
                        "DiaOffset", day -> ChronoUnit.DAYS.between(day.today().date(), day.date())),
                RELATIVE.number(
                        "SemanaOffset",
                        day -> ChronoUnit.WEEKS.between(day.today().weekStart(), day.weekStart())),
                RELATIVE.number(
                        "QuinzenaOffset",
                        day -> offset(day, 1) * 2
                                + day.fortnight()
                                - day.today().fortnight()),
                RELATIVE.number("MesOffset", day -> offset(day, 1)),
                RELATIVE.number("BimestreOffset", day -> offset(day, 2)),
                RELATIVE.number("TrimestreOffset", day -> offset(day, 3)),
                RELATIVE.number("SemestreOffset", day -> offset(day, 6)),
                RELATIVE.number("AnoOffset", day -> offset(day, 12)),
                RELATIVE.number(
                        "TrimestreFiscalOffset",
                        day -> ChronoUnit.MONTHS.between(day.today().fiscalQuarterStart(), day.fiscalQuarterStart())
                                / 3),
                RELATIVE.number(
                        "AnoFiscalOffset", day -> day.fiscalYear() - day.today().fiscalYear()),
                RELATIVE.flag("E_AteHoje", day -> isSince(day, LocalDate.MIN)),
                RELATIVE.flag("E_SemanaAteHoje", day -> isSince(day, day.today().weekStart())),
                RELATIVE.flag("E_MesAteHoje", day -> isSince(day, day.today().periodStart(1))),
                RELATIVE.flag(
                        "E_TrimestreAteHoje", day -> isSince(day, day.today().periodStart(3))),
                RELATIVE.flag("E_AnoAteHoje", day -> isSince(day, day.today().periodStart(12))),
                RELATIVE.flag(
                        "E_AnoFiscalAteHoje",
                        day -> isSince(day, day.fiscal().start(day.today().date()))),
                RELATIVE.flag(
                        "E_AteHojeEmCadaAno",
                        day -> !MonthDay.from(day.date())
                                .isAfter(MonthDay.from(day.today().date()))));
    }

    private static long offset(Day day, int months) {
        return ChronoUnit.MONTHS.between(day.today().periodStart(months), day.periodStart(months)) / months;
    }

    private static boolean isSince(Day day, LocalDate start) {
        return !day.date().isBefore(start) && !day.date().isAfter(day.today().date());
    }
}
