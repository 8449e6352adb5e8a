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
                        "DiaUtilSequencial|BusinessDayIndex|DiaHabilSecuencial",
                        day -> day.table().businessDaysIn(day.table().start(), day.date()),
                        "Dias úteis do início da tabela até a data; subtraia dois para obter um prazo.|Business days from the table's start through the date; subtract two to get a term.|Días hábiles desde el inicio de la tabla hasta la fecha; reste dos para obtener un plazo."),
                BUSINESS.number(
                        "DiaUtilDoMes|BusinessDayOfMonth|DiaHabilDelMes",
                        day -> day.table().businessDaysIn(day.periodStart(1), day.date()),
                        "Dias úteis do mês até a data, inclusive.|Business days of the month through the date.|Días hábiles del mes hasta la fecha, inclusive."),
                BUSINESS.number(
                        "DiasUteisRestantesMes|BusinessDaysLeftInMonth|DiasHabilesRestantesMes",
                        day -> day.table().businessDaysIn(day.date().plusDays(1), day.periodEnd(1)),
                        "Dias úteis do mês depois da data.|Business days of the month after the date.|Días hábiles del mes después de la fecha."),
                BUSINESS.number(
                        "DiasUteisNoMes|BusinessDaysInMonth|DiasHabilesEnMes",
                        day -> day.table().businessDaysIn(day.periodStart(1), day.periodEnd(1)),
                        "Dias úteis do mês inteiro.|Business days of the whole month.|Días hábiles de todo el mes."),
                BUSINESS.number(
                        "DiaUtilDoAno|BusinessDayOfYear|DiaHabilDelAnio",
                        day -> day.table().businessDaysIn(day.periodStart(12), day.date()),
                        "Dias úteis do ano até a data, inclusive.|Business days of the year through the date.|Días hábiles del año hasta la fecha, inclusive."),
                BUSINESS.number(
                        "DiasUteisNoAno|BusinessDaysInYear|DiasHabilesEnAnio",
                        day -> day.table().businessDaysIn(day.periodStart(12), day.periodEnd(12)),
                        "Dias úteis do ano inteiro.|Business days of the whole year.|Días hábiles de todo el año."),
                BUSINESS.date(
                        "DiaUtilAnterior|PreviousBusinessDay|DiaHabilAnterior",
                        day -> day.table().businessDays().previous(day.date()),
                        "Último dia útil antes da data.|Last business day before the date.|Último día hábil antes de la fecha."),
                BUSINESS.date(
                        "ProximoDiaUtil|NextBusinessDay|DiaHabilSiguiente",
                        day -> day.table().businessDays().next(day.date()),
                        "Primeiro dia útil depois da data.|First business day after the date.|Primer día hábil después de la fecha."));
    }

    static List<Column<Day>> holidays() {
        return List.of(
                BUSINESS.optionalText(
                        "FeriadoAbrangencia|HolidayScope|FestivoAmbito",
                        day -> strongest(day)
                                .map(holiday -> day.say(holiday.scope().label())),
                        "Nacional, estadual, municipal ou próprio.|National, state, municipal or own.|Nacional, regional, municipal o propio."),
                BUSINESS.optionalText(
                        "FeriadoTipo|HolidayKind|FestivoTipo",
                        day -> strongest(day)
                                .map(holiday -> day.say(holiday.kind().label())),
                        "Legal, bancário ou costumeiro.|Public, bank or customary.|Legal, bancario o consuetudinario."),
                BUSINESS.optionalText(
                        "FeriadoBaseLegal|HolidayLegalBasis|FestivoBaseLegal",
                        day -> strongest(day).flatMap(Holiday::basis),
                        "A lei do feriado, quando conhecida.|The holiday's law, where known.|La ley del festivo, si se conoce."));
    }

    private static Optional<Holiday> strongest(Day day) {
        return day.holidays().stream().min(Holidays.STRONGEST_FIRST);
    }
}
