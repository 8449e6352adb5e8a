package dev.lagoa.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.calendar.text.Language;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForeignHolidaysTest {
    @Test
    void englandHasTwentyWorkingDaysInDecember2022() {
        assertThat(BusinessDays.of("GB-ENG").in(YearMonth.of(2022, 12)))
                .hasSize(20)
                .contains(LocalDate.of(2022, 12, 28))
                .doesNotContain(LocalDate.of(2022, 12, 26), LocalDate.of(2022, 12, 27));
    }

    @Test
    void aSubstituteDayMayFallInTheYearBefore() {
        assertThat(names("US-CA", Language.EN, "2021-12-31")).contains("New Year's Day (substitute day)");
        assertThat(names("US-CA", Language.EN, "2022-01-01")).containsExactly("New Year's Day");
    }

    @Test
    void aHolidayMovedToMondayLeavesAnOrdinaryDay() {
        assertThat(names("CO", Language.ES, "2024-01-06")).isEmpty();
        assertThat(names("CO", Language.ES, "2024-01-08")).containsExactly("Día de Reyes");
    }

    @Test
    void namesFollowTheLanguageAndNotTheMachine() {
        Locale machine = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(Stream.of(Language.values()).flatMap(language -> names("PT", language, "2024-12-25").stream()))
                    .containsExactly("Natal", "Christmas", "Navidad");
        } finally {
            Locale.setDefault(machine);
        }
    }

    @Test
    void yearsBeyondTheIslamicCalendarsTablesAreRefused() {
        assertThatThrownBy(() -> Holidays.of("TR", Observance.BANK).in(2400))
                .isInstanceOf(CalendarException.class)
                .hasMessageContaining("shorter range");
    }

    private static List<String> names(String place, Language language, String date) {
        return new Holidays(Place.of(place), Observance.BANK, language, List.of())
                .on(LocalDate.parse(date)).stream().map(Holiday::name).toList();
    }
}
