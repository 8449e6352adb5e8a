package dev.lagoa.calendar.text;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;

/** The language of column names, labels and holiday names. */
public enum Language {
    PT_BR(
            "pt-BR",
            "pt-BR",
            "Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro",
            "Segunda-feira Terça-feira Quarta-feira Quinta-feira Sexta-feira Sábado Domingo"),
    EN(
            "en",
            "en-US",
            "January February March April May June July August September October November December",
            "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
    ES(
            "es",
            "es-ES",
            "Enero Febrero Marzo Abril Mayo Junio Julio Agosto Septiembre Octubre Noviembre Diciembre",
            "Lunes Martes Miércoles Jueves Viernes Sábado Domingo");

    private final String tag;
    private final String culture;
    // Spelled out here because the JDK's names change between releases, and a label must not.
    private final List<String> months;
    private final List<String> weekdays;

    Language(String tag, String culture, String months, String weekdays) {
        this.tag = tag;
        this.culture = culture;
        this.months = List.of(months.split(" "));
        this.weekdays = List.of(weekdays.split(" "));
    }

    /** Reads a language tag; its region, as in {@code en-GB}, is ignored. */
    public static Language parse(String tag) {
        for (Language language : values()) {
            if (Names.fold(tag).matches(language.tag.substring(0, 2) + "([-_]\\w+)?")) {
                return language;
            }
        }
        throw new CalendarException("UNKNOWN_LOCALE", tag);
    }

    /** Reads a weekday's name, or its first three letters or more, in any of the languages. */
    public static DayOfWeek parseWeekday(String name) {
        String typed = Names.fold(name);
        for (Language language : values()) {
            for (DayOfWeek day : DayOfWeek.values()) {
                if (typed.length() >= 3 && Names.fold(language.name(day)).startsWith(typed)) {
                    return day;
                }
            }
        }
        throw new CalendarException("UNKNOWN_WEEKDAY", name);
    }

    public String tag() {
        return tag;
    }

    /** The tag with a region, as Power BI needs it. */
    public String culture() {
        return culture;
    }

    public String name(Month month) {
        return months.get(month.getValue() - 1);
    }

    public String name(DayOfWeek day) {
        return weekdays.get(day.getValue() - 1);
    }

    public String shortName(Month month) {
        return name(month).substring(0, 3);
    }

    public String shortName(DayOfWeek day) {
        return name(day).substring(0, 3);
    }
}
