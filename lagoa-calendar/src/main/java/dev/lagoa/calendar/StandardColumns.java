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
                DAYS.date("Data|Date|Fecha", Day::date, "A data.|The date.|La fecha."),
                BUSINESS.optionalText(
                        "Feriado|Holiday|Festivo",
                        day -> holidayNames(day),
                        "Nomes dos feriados da data.|Names of the date's holidays.|Nombres de los festivos de la fecha."),
                BUSINESS.flag(
                        "E_Feriado|IsHoliday|EsFestivo",
                        day -> !day.holidays().isEmpty(),
                        "1 em feriado.|1 on a holiday.|1 en un festivo."),
                YEARS.number("Ano|Year|Anio", Day::year, "Ano civil.|Calendar year.|Año natural."),
                DAYS.number(
                        "Dia|Day|Dia", day -> day.date().getDayOfMonth(), "Dia do mês.|Day of the month.|Día del mes."),
                MONTHS.number(
                        "MesNum|MonthNumber|MesNum", Day::month, "Mês, de 1 a 12.|Month, 1 to 12.|Mes, de 1 a 12."),
                MONTHS.<Day>text(
                                "MesNome|MonthName|MesNombre",
                                Day::monthName,
                                "Nome do mês.|Name of the month.|Nombre del mes.")
                        .sortBy("MesNum"),
                MONTHS.<Day>text(
                                "MesNomeAbrev|MonthShortName|MesNombreAbrev",
                                Day::shortMonthName,
                                "Mês em três letras.|Month in three letters.|Mes en tres letras.")
                        .sortBy("MesNum"),
                MONTHS.<Day>text(
                                "MesAnoNome|MonthYearName|MesAnioNombre",
                                day -> day.monthLabel(),
                                "Mês e ano: Jan/24.|Month and year: Jan/24.|Mes y año: Ene/24.")
                        .sortBy("MesAnoNum"),
                MONTHS.number(
                        "MesAnoNum|MonthYearNumber|MesAnioNum",
                        day -> day.periodKey(1),
                        "Ano e mês: 202401.|Year and month: 202401.|Año y mes: 202401."),
                QUARTERS.number(
                        "TrimestreNum|QuarterNumber|TrimestreNum",
                        day -> day.period(3),
                        "Trimestre, de 1 a 4.|Quarter, 1 to 4.|Trimestre, de 1 a 4."),
                QUARTERS.number(
                        "TrimestreAnoNum|QuarterYearNumber|TrimestreAnioNum",
                        day -> day.periodKey(3),
                        "Ano e trimestre: 202401.|Year and quarter: 202401.|Año y trimestre: 202401."),
                QUARTERS.<Day>text(
                                "TrimestreAnoNome|QuarterYearName|TrimestreAnioNombre",
                                Day::quarterLabel,
                                "Trimestre e ano: T1-2024.|Quarter and year: Q1-2024.|Trimestre y año: T1-2024.")
                        .sortBy("TrimestreAnoNum"),
                DAYS.number(
                        "DiaSemanaNum|WeekdayNumber|DiaSemanaNum",
                        Day::weekday,
                        "Dia da semana; o primeiro é 1.|Day of the week; the first is 1.|Día de la semana; el primero es 1."),
                DAYS.<Day>text(
                                "DiaSemanaNome|WeekdayName|DiaSemanaNombre",
                                day -> day.language().name(day.date().getDayOfWeek()),
                                "Nome do dia da semana.|Name of the weekday.|Nombre del día de la semana.")
                        .sortBy("DiaSemanaNum"),
                DAYS.<Day>text(
                                "DiaSemanaNomeAbrev|WeekdayShortName|DiaSemanaNombreAbrev",
                                day -> day.language().shortName(day.date().getDayOfWeek()),
                                "Dia da semana em três letras.|Weekday in three letters.|Día de la semana en tres letras.")
                        .sortBy("DiaSemanaNum"),
                WEEKS.number(
                        "SemanaIsoNum|IsoWeekNumber|SemanaIsoNum",
                        Day::isoWeek,
                        "Semana ISO, de 1 a 53.|ISO week, 1 to 53.|Semana ISO, de 1 a 53."),
                YEARS.number(
                        "AnoIso|IsoYear|AnioIso",
                        Day::isoYear,
                        "Ano da semana ISO.|Year of the ISO week.|Año de la semana ISO."),
                WEEKS.number(
                        "SemanaAnoIsoNum|IsoWeekYearNumber|SemanaAnioIsoNum",
                        Day::isoWeekKey,
                        "Ano e semana ISO: 202501.|ISO year and week: 202501.|Año y semana ISO: 202501."),
                WEEKS.<Day>text(
                                "SemanaAnoIsoNome|IsoWeekYearName|SemanaAnioIsoNombre",
                                Day::isoWeekLabel,
                                "Semana e ano ISO: S01-2025.|ISO week and year: W01-2025.|Semana y año ISO: S01-2025.")
                        .sortBy("SemanaAnoIsoNum"),
                BUSINESS.flag(
                        "E_FinalSemana|IsWeekend|EsFinDeSemana",
                        day -> day.table().businessDays().isWeekend(day.date()),
                        "1 no fim de semana.|1 on the weekend.|1 en el fin de semana."),
                BUSINESS.flag(
                        "E_DiaUtil|IsBusinessDay|EsDiaHabil",
                        day -> day.table().businessDays().isBusinessDay(day.date()),
                        "1 em dia útil.|1 on a business day.|1 en un día hábil."),
                DAYS.<Day>text(
                                "DataAtual|CurrentDate|FechaActual",
                                day -> day.equals(day.today())
                                        ? day.say(THIS_DATE)
                                        : day.date().toString(),
                                "A data, ou 'Data atual'.|The date, or 'Current date'.|La fecha, o 'Fecha actual'.")
                        .sortBy("Data"),
                WEEKS.<Day>text(
                                "SemanaAtual|CurrentWeek|SemanaActual",
                                day -> day.isoWeekKey() == day.today().isoWeekKey()
                                        ? day.say(THIS_WEEK)
                                        : day.isoWeekLabel(),
                                "A semana ISO, ou 'Semana atual'.|The ISO week, or 'Current week'.|La semana ISO, o 'Semana actual'.")
                        .sortBy("SemanaAnoIsoNum"),
                MONTHS.<Day>text(
                                "MesAtual|CurrentMonth|MesActual",
                                day -> isCurrent(day, 1) ? day.say(THIS_MONTH) : day.monthLabel(),
                                "O mês, ou 'Mês atual'.|The month, or 'Current month'.|El mes, o 'Mes actual'.")
                        .sortBy("MesAnoNum"),
                QUARTERS.<Day>text(
                                "TrimestreAtual|CurrentQuarter|TrimestreActual",
                                day -> isCurrent(day, 3) ? day.say(THIS_QUARTER) : day.quarterLabel(),
                                "O trimestre, ou 'Trimestre atual'.|The quarter, or 'Current quarter'.|El trimestre, o 'Trimestre actual'.")
                        .sortBy("TrimestreAnoNum"),
                YEARS.<Day>text(
                                "AnoAtual|CurrentYear|AnioActual",
                                day -> isCurrent(day, 12) ? day.say(THIS_YEAR) : Integer.toString(day.year()),
                                "O ano, ou 'Ano atual'.|The year, or 'Current year'.|El año, o 'Año actual'.")
                        .sortBy("Ano"),
                YEARS.text(
                        "AnoFiscal|FiscalYear|AnioFiscal",
                        day -> day.fiscal().label(day.date()),
                        "Ano fiscal: 2024-2025 ou 2024.|Fiscal year: 2024-2025 or 2024.|Año fiscal: 2024-2025 o 2024."),
                MONTHS.number(
                        "MesFiscalNum|FiscalMonthNumber|MesFiscalNum",
                        day -> day.fiscal().month(day.date()),
                        "Mês do ano fiscal, de 1 a 12.|Month of the fiscal year, 1 to 12.|Mes del año fiscal, de 1 a 12."),
                MONTHS.<Day>text(
                                "MesFiscalNome|FiscalMonthName|MesFiscalNombre",
                                Day::monthName,
                                "Nome do mês, em ordem fiscal.|Name of the month, in fiscal order.|Nombre del mes, en orden fiscal.")
                        .sortBy("MesFiscalNum"),
                MONTHS.<Day>text(
                                "MesFiscalNomeAbrev|FiscalMonthShortName|MesFiscalNombreAbrev",
                                Day::shortMonthName,
                                "Mês em três letras, em ordem fiscal.|Month in three letters, in fiscal order.|Mes en tres letras, en orden fiscal.")
                        .sortBy("MesFiscalNum"),
                QUARTERS.text(
                        "TrimestreFiscal|FiscalQuarter|TrimestreFiscal",
                        day -> day.quarterName(day.fiscal().quarter(day.date())),
                        "Trimestre fiscal: T1.|Fiscal quarter: Q1.|Trimestre fiscal: T1."));
    }

    private static Optional<String> holidayNames(Day day) {
        return day.holidays().stream().map(Holiday::name).reduce((left, right) -> left + " / " + right);
    }

    private static boolean isCurrent(Day day, int months) {
        return day.periodKey(months) == day.today().periodKey(months);
    }
}
