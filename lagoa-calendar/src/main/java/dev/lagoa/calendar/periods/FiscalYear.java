package dev.lagoa.calendar.periods;

import java.time.LocalDate;
import java.time.Month;

/** A year of twelve months that starts on the first of any month. */
public record FiscalYear(Month startMonth, Naming naming) {
    /** How the year from April 2024 to March 2025 is called: {@code 2024-2025}, {@code 2024} or {@code 2025}. */
    public enum Naming {
        SPAN,
        START,
        END
    }

    public LocalDate start(LocalDate date) {
        return date.withDayOfMonth(1).minusMonths(month(date) - 1L);
    }

    /** The month's place in the fiscal year, from 1. */
    public int month(LocalDate date) {
        return Math.floorMod(date.getMonthValue() - startMonth.getValue(), 12) + 1;
    }

    public int quarter(LocalDate date) {
        return (month(date) + 2) / 3;
    }

    public LocalDate quarterStart(LocalDate date) {
        return start(date).plusMonths(3L * (quarter(date) - 1));
    }

    public int number(LocalDate date) {
        return numberOfYearFrom(start(date).getYear());
    }

    public String label(LocalDate date) {
        int number = number(date);
        return naming == Naming.SPAN && startMonth != Month.JANUARY
                ? number + "-" + (number + 1)
                : Integer.toString(number);
    }

    int numberOfYearFrom(int startYear) {
        return naming == Naming.END && startMonth != Month.JANUARY ? startYear + 1 : startYear;
    }
}
