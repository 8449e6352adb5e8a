package dev.lagoa.calendar;

import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Names;
import java.util.List;

/** A country, state or city whose holidays are known. */
public interface Place {
    /** The place with no holidays. */
    Place NONE = (year, language) -> List.of();

    /**
     * Finds a place by its code: {@code BR}, {@code BR-SP}, {@code BR-SP/São Paulo}, {@code US-CA} or {@code none}.
     *
     * @throws CalendarException listing the near places, if the code names none
     */
    static Place of(String code) {
        String folded = Names.fold(code).replace('_', '-').replaceAll("\\s*/\\s*", "/");
        if (folded.equals("none")) {
            return NONE;
        }
        return (folded.matches("br([-/].*)?") ? BrazilianPlace.find(folded) : ForeignPlace.find(folded))
                .orElseThrow(() -> UnknownPlace.error(code, folded));
    }

    /** Every holiday of the year, of every kind, in no order; a state and its city may both declare one. */
    List<Holiday> holidays(int year, Language language);
}
