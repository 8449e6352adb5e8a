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
                FISCAL.number(
                        "AnoFiscalNum|FiscalYearNumber|AnioFiscalNum",
                        day -> day.fiscal().number(day.date()),
                        "Ano fiscal como número.|Fiscal year as a number.|Año fiscal como número."),
                FISCAL.number(
                        "SemestreFiscalNum|FiscalHalfYearNumber|SemestreFiscalNum",
                        day -> (day.fiscal().month(day.date()) + 5) / 6,
                        "Semestre fiscal, 1 ou 2.|Fiscal half-year, 1 or 2.|Semestre fiscal, 1 o 2."),
                FISCAL.number(
                        "TrimestreFiscalNum|FiscalQuarterNumber|TrimestreFiscalNum",
                        day -> day.fiscal().quarter(day.date()),
                        "Trimestre fiscal, de 1 a 4.|Fiscal quarter, 1 to 4.|Trimestre fiscal, de 1 a 4."),
                FISCAL.<Day>number(
                                "TrimestreAnoFiscalNum|FiscalQuarterYearNumber|TrimestreAnioFiscalNum",
                                day -> day.fiscal().number(day.date()) * 100L
                                        + day.fiscal().quarter(day.date()),
                                "Ano e trimestre fiscais: 202401.|Fiscal year and quarter: 202401.|Año y trimestre fiscales: 202401.")
                        .hide(),
                FISCAL.<Day>text(
                                "TrimestreAnoFiscalNome|FiscalQuarterYearName|TrimestreAnioFiscalNombre",
                                day -> day.quarterName(day.fiscal().quarter(day.date())) + " "
                                        + day.fiscal().label(day.date()),
                                "Trimestre e ano fiscais: T1 2024-2025.|Fiscal quarter and year: Q1 2024-2025.|Trimestre y año fiscales: T1 2024-2025.")
                        .sortBy("TrimestreAnoFiscalNum"),
                FISCAL.number(
                        "MesAnoFiscalNum|FiscalMonthYearNumber|MesAnioFiscalNum",
                        day -> day.fiscal().number(day.date()) * 100L
                                + day.fiscal().month(day.date()),
                        "Ano e mês fiscais: 202401.|Fiscal year and month: 202401.|Año y mes fiscales: 202401."),
                FISCAL.number(
                        "DiaDoAnoFiscal|DayOfFiscalYear|DiaDelAnioFiscal",
                        day -> dayNumber(day.fiscal().start(day.date()), day),
                        "Dia do ano fiscal, de 1 a 366.|Day of the fiscal year, 1 to 366.|Día del año fiscal, de 1 a 366."),
                FISCAL.date(
                        "InicioTrimestreFiscal|FiscalQuarterStart|InicioTrimestreFiscal",
                        day -> day.fiscal().quarterStart(day.date()),
                        "Primeiro dia do trimestre fiscal.|First day of the fiscal quarter.|Primer día del trimestre fiscal."),
                FISCAL.date(
                        "FimTrimestreFiscal|FiscalQuarterEnd|FinTrimestreFiscal",
                        day -> day.fiscal()
                                .quarterStart(day.date())
                                .plusMonths(3)
                                .minusDays(1),
                        "Último dia do trimestre fiscal.|Last day of the fiscal quarter.|Último día del trimestre fiscal."),
                FISCAL.date(
                        "InicioAnoFiscal|FiscalYearStart|InicioAnioFiscal",
                        day -> day.fiscal().start(day.date()),
                        "Primeiro dia do ano fiscal.|First day of the fiscal year.|Primer día del año fiscal."),
                FISCAL.date(
                        "FimAnoFiscal|FiscalYearEnd|FinAnioFiscal",
                        day -> day.fiscal().start(day.date()).plusYears(1).minusDays(1),
                        "Último dia do ano fiscal.|Last day of the fiscal year.|Último día del año fiscal."));
    }

    static List<Column<Day>> retail() {
        return List.of(
                RETAIL.number(
                        "AnoVarejo|RetailYear|AnioComercial",
                        day -> day.retail().year(),
                        "Ano de 52 ou 53 semanas.|Year of 52 or 53 weeks.|Año de 52 o 53 semanas."),
                RETAIL.number(
                        "TrimestreVarejoNum|RetailQuarterNumber|TrimestreComercialNum",
                        day -> day.retail().quarter(),
                        "Trimestre de varejo, de 1 a 4.|Retail quarter, 1 to 4.|Trimestre comercial, de 1 a 4."),
                RETAIL.<Day>number(
                                "TrimestreAnoVarejoNum|RetailQuarterYearNumber|TrimestreAnioComercialNum",
                                day -> day.retail().year() * 100L + day.retail().quarter(),
                                "Ano e trimestre: 202401.|Year and quarter: 202401.|Año y trimestre: 202401.")
                        .hide(),
                RETAIL.<Day>text(
                                "TrimestreAnoVarejoNome|RetailQuarterYearName|TrimestreAnioComercialNombre",
                                day -> day.quarterName(day.retail().quarter()) + "-"
                                        + day.retail().year(),
                                "Trimestre e ano: T1-2024.|Quarter and year: Q1-2024.|Trimestre y año: T1-2024.")
                        .sortBy("TrimestreAnoVarejoNum"),
                RETAIL.number(
                        "PeriodoVarejoNum|RetailPeriodNumber|PeriodoComercialNum",
                        day -> day.retail().period(),
                        "Período de 4 ou 5 semanas, de 1 a 12.|Period of 4 or 5 weeks, 1 to 12.|Período de 4 o 5 semanas, de 1 a 12."),
                RETAIL.<Day>number(
                                "PeriodoAnoVarejoNum|RetailPeriodYearNumber|PeriodoAnioComercialNum",
                                day -> day.retail().year() * 100L + day.retail().period(),
                                "Ano e período: 202401.|Year and period: 202401.|Año y período: 202401.")
                        .hide(),
                RETAIL.<Day>text(
                                "PeriodoAnoVarejoNome|RetailPeriodYearName|PeriodoAnioComercialNombre",
                                day -> "P" + Day.twoDigits(day.retail().period()) + "-"
                                        + day.retail().year(),
                                "Período e ano: P01-2024.|Period and year: P01-2024.|Período y año: P01-2024.")
                        .sortBy("PeriodoAnoVarejoNum"),
                RETAIL.number(
                        "SemanaVarejoNum|RetailWeekNumber|SemanaComercialNum",
                        day -> day.retail().week(),
                        "Semana de varejo, de 1 a 53.|Retail week, 1 to 53.|Semana comercial, de 1 a 53."),
                RETAIL.<Day>number(
                                "SemanaAnoVarejoNum|RetailWeekYearNumber|SemanaAnioComercialNum",
                                day -> day.retail().year() * 100L + day.retail().week(),
                                "Ano e semana: 202401.|Year and week: 202401.|Año y semana: 202401.")
                        .hide(),
                RETAIL.<Day>text(
                                "SemanaAnoVarejoNome|RetailWeekYearName|SemanaAnioComercialNombre",
                                day -> day.weekLabel(
                                        day.retail().week(), day.retail().year()),
                                "Semana e ano: S01-2024.|Week and year: W01-2024.|Semana y año: S01-2024.")
                        .sortBy("SemanaAnoVarejoNum"),
                RETAIL.number(
                        "SemanasNoAnoVarejo|WeeksInRetailYear|SemanasDelAnioComercial",
                        day -> day.retail().weeksInYear(),
                        "52 ou 53.|52 or 53.|52 o 53."),
                RETAIL.date(
                        "InicioPeriodoVarejo|RetailPeriodStart|InicioPeriodoComercial",
                        day -> day.retail().periodStart(),
                        "Primeiro dia do período.|First day of the period.|Primer día del período."),
                RETAIL.date(
                        "FimPeriodoVarejo|RetailPeriodEnd|FinPeriodoComercial",
                        day -> day.retail().periodEnd(),
                        "Último dia do período.|Last day of the period.|Último día del período."),
                RETAIL.date(
                        "InicioAnoVarejo|RetailYearStart|InicioAnioComercial",
                        day -> day.retail().yearStart(),
                        "Primeiro dia do ano de varejo.|First day of the retail year.|Primer día del año comercial."),
                RETAIL.date(
                        "FimAnoVarejo|RetailYearEnd|FinAnioComercial",
                        day -> day.retail().yearEnd(),
                        "Último dia do ano de varejo.|Last day of the retail year.|Último día del año comercial."),
                RETAIL.number(
                        "PeriodoVarejoOffset|RetailPeriodOffset|PeriodoComercialOffset",
                        day -> retailPeriods(day) - retailPeriods(day.today()),
                        "Períodos desde o atual.|Periods from the current one.|Períodos desde el actual."),
                RETAIL.number(
                        "AnoVarejoOffset|RetailYearOffset|AnioComercialOffset",
                        day -> day.retail().year() - day.today().retail().year(),
                        "Anos de varejo desde o atual.|Retail years from the current one.|Años comerciales desde el actual."));
    }

    static List<Column<Day>> closing() {
        return List.of(
                CLOSING.number(
                        "AnoFechamento|ClosingYear|AnioCierre",
                        day -> day.closingMonth().getYear(),
                        "Ano do mês de fechamento.|Year of the closing month.|Año del mes de cierre."),
                CLOSING.number(
                        "MesFechamentoNum|ClosingMonthNumber|MesCierreNum",
                        day -> day.closingMonth().getMonthValue(),
                        "Mês em que o fechamento termina, de 1 a 12.|Month in which the closing month ends, 1 to 12.|Mes en que termina el cierre, de 1 a 12."),
                CLOSING.<Day>text(
                                "MesFechamentoNome|ClosingMonthName|MesCierreNombre",
                                day -> day.language().name(day.closingMonth().getMonth()),
                                "Nome do mês de fechamento.|Name of the closing month.|Nombre del mes de cierre.")
                        .sortBy("MesFechamentoNum"),
                CLOSING.<Day>number(
                                "MesAnoFechamentoNum|ClosingMonthYearNumber|MesAnioCierreNum",
                                day -> day.closingMonth().getYear() * 100L
                                        + day.closingMonth().getMonthValue(),
                                "Ano e mês de fechamento: 202401.|Closing year and month: 202401.|Año y mes de cierre: 202401.")
                        .hide(),
                CLOSING.<Day>text(
                                "MesAnoFechamentoNome|ClosingMonthYearName|MesAnioCierreNombre",
                                day -> day.monthLabel(day.closingMonth()),
                                "Mês e ano de fechamento: Jan/24.|Closing month and year: Jan/24.|Mes y año de cierre: Ene/24.")
                        .sortBy("MesAnoFechamentoNum"),
                CLOSING.number(
                        "DiaDoFechamento|DayOfClosingMonth|DiaDelCierre",
                        day -> dayNumber(day.closing().start(day.closingMonth()), day),
                        "Dia do mês de fechamento, desde 1.|Day of the closing month, from 1.|Día del mes de cierre, desde 1."),
                CLOSING.date(
                        "InicioFechamento|ClosingMonthStart|InicioCierre",
                        day -> day.closing().start(day.closingMonth()),
                        "Primeiro dia do mês de fechamento.|First day of the closing month.|Primer día del mes de cierre."),
                CLOSING.date(
                        "FimFechamento|ClosingMonthEnd|FinCierre",
                        day -> day.closing().end(day.closingMonth()),
                        "Último dia do mês de fechamento.|Last day of the closing month.|Último día del mes de cierre."),
                CLOSING.number(
                        "MesFechamentoOffset|ClosingMonthOffset|MesCierreOffset",
                        day -> ChronoUnit.MONTHS.between(day.today().closingMonth(), day.closingMonth()),
                        "Meses de fechamento desde o atual.|Closing months from the current one.|Meses de cierre desde el actual."));
    }

    private static long dayNumber(LocalDate first, Day day) {
        return ChronoUnit.DAYS.between(first, day.date()) + 1;
    }

    private static long retailPeriods(Day day) {
        return day.retail().year() * 12L + day.retail().period();
    }
}
