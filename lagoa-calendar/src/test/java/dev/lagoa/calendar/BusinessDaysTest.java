package dev.lagoa.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.calendar.text.Language;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.YearMonth;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessDaysTest {
    private final BusinessDays brazil = BusinessDays.of("BR");

    @ParameterizedTest
    @CsvSource({"2024,253", "2025,252", "2026,249"})
    void aYearHasAnbimasNumberOfBusinessDays(int year, int days) {
        assertThat(brazil.between(LocalDate.of(year, 1, 1), LocalDate.of(year + 1, 1, 1)))
                .isEqualTo(days);
    }

    @Test
    void arithmeticStepsOverCarnival() {
        LocalDate friday = LocalDate.of(2025, 2, 28);
        LocalDate ashWednesday = LocalDate.of(2025, 3, 5);
        assertThat(brazil.next(friday)).isEqualTo(ashWednesday);
        assertThat(brazil.previous(ashWednesday)).isEqualTo(friday);
        assertThat(brazil.nextOrSame(friday)).isEqualTo(friday);
        assertThat(brazil.nextOrSame(friday.plusDays(1))).isEqualTo(ashWednesday);
        assertThat(brazil.plus(friday, 4)).isEqualTo("2025-03-10");
        assertThat(brazil.plus(friday.plusDays(1), 0)).isEqualTo("2025-03-01");
        assertThat(brazil.between(ashWednesday, friday)).isEqualTo(-1);
        assertThat(brazil.in(YearMonth.of(2025, 3)).get(4)).isEqualTo("2025-03-11");
    }

    @Test
    void ownDaysAddAndRemoveDaysOff() {
        LocalDate bridge = LocalDate.of(2025, 5, 2);
        LocalDate saturday = LocalDate.of(2025, 5, 10);
        LocalDate tiradentes = LocalDate.of(2025, 4, 21);
        List<OwnDay> own = List.of(
                OwnDay.off(bridge, "Ponte"),
                OwnDay.worked(saturday),
                OwnDay.worked(tiradentes),
                new OwnDay(MonthDay.of(2, 29), OptionalInt.empty(), "Bissexto", false));
        Holidays holidays = new Holidays(Place.of("BR"), Observance.PUBLIC, Language.PT_BR, own);
        BusinessDays days = new BusinessDays(holidays, BusinessDays.SATURDAY_AND_SUNDAY);

        assertThat(Stream.of(
                                bridge,
                                saturday,
                                tiradentes,
                                LocalDate.of(2024, 5, 2),
                                LocalDate.of(2028, 2, 29),
                                LocalDate.of(2025, 2, 28))
                        .map(days::isBusinessDay))
                .containsExactly(false, true, true, true, false, true);
        assertThat(holidays.on(tiradentes)).isEmpty();
    }

    @Test
    void aWeekNeedsAWorkingDay() {
        assertThatThrownBy(() -> new BusinessDays(Holidays.of("none", Observance.BANK), EnumSet.allOf(DayOfWeek.class)))
                .hasMessageContaining("all seven days");
    }
}
