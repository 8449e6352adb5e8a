package dev.lagoa.calendar;

import static dev.lagoa.calendar.layout.Folder.BUSINESS;

import dev.lagoa.calendar.layout.Column;
import java.util.List;
import java.util.Optional;

/** The columns that count business days and describe holidays. */
final class BusinessColumns {

    private BusinessColumns() {}

    static List<Column<Day>> businessDays() {
        return List.of(
                BUSINESS.number(
                        "DiaUtilSequencial",
                        day -> day.table().businessDaysIn(day.table().start(), day.date())),
                BUSINESS.number("DiaUtilDoMes", day -> day.table().businessDaysIn(day.periodStart(1), day.date())),
                BUSINESS.number(
                        "DiasUteisRestantesMes",
                        day -> day.table().businessDaysIn(day.date().plusDays(1), day.periodEnd(1))),
                BUSINESS.number(
                        "DiasUteisNoMes", day -> day.table().businessDaysIn(day.periodStart(1), day.periodEnd(1))),
                BUSINESS.number("DiaUtilDoAno", day -> day.table().businessDaysIn(day.periodStart(12), day.date())),
                BUSINESS.number(
                        "DiasUteisNoAno", day -> day.table().businessDaysIn(day.periodStart(12), day.periodEnd(12))),
                BUSINESS.date(
                        "DiaUtilAnterior", day -> day.table().businessDays().previous(day.date())),
                BUSINESS.date(
                        "ProximoDiaUtil", day -> day.table().businessDays().next(day.date())));
    }

    static List<Column<Day>> holidays() {
        return List.of(
                BUSINESS.optionalText(
                        "FeriadoAbrangencia",
                        day -> strongest(day)
                                .map(holiday -> day.translate(holiday.scope().label()))),
                BUSINESS.optionalText(
                        "FeriadoTipo",
                        day -> strongest(day)
                                .map(holiday -> day.translate(holiday.kind().label()))),
                BUSINESS.optionalText("FeriadoBaseLegal", day -> strongest(day).flatMap(Holiday::basis)));
    }

    private static Optional<Holiday> strongest(Day day) {
        return day.holidays().stream().min(Holidays.STRONGEST_FIRST);
    }
}
