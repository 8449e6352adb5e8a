package dev.lagoa.calendar.layout;

import static dev.lagoa.calendar.layout.Folder.TIME;

import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Phrase;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row for each minute of a day. */
public final class TimeTable {
    private static final int MINUTES = 24 * 60;
    private static final Phrase DESCRIPTION =
            Phrase.of("Uma linha por minuto do dia.|One row for each minute of the day.|Una fila por minuto del día.");
    private static final List<Phrase> DAY_PARTS = Stream.of(
                    "Madrugada|Night|Madrugada", "Manhã|Morning|Mañana", "Tarde|Afternoon|Tarde", "Noite|Evening|Noche")
            .map(Phrase::of)
            .toList();

    private static final Layout.Hierarchy HIERARCHY = Layout.Hierarchy.of(
            "Hora do Dia|Time of Day|Hora del Día", "TurnoNome", "Faixa60Min", "Faixa15Min", "Horario");

    private TimeTable() {}

    public static Layout<LocalTime> layout(Language language) {
        List<Column<LocalTime>> columns = List.of(
                TIME.number("HorarioChave", time -> time.getHour() * 100L + time.getMinute()),
                TIME.text("Horario", LocalTime::toString),
                TIME.number("Hora", LocalTime::getHour),
                TIME.number("Minuto", LocalTime::getMinute),
                TIME.number("MinutoDoDia", time -> time.toSecondOfDay() / 60),
                TIME.text("Faixa15Min", time -> slot(time, 15)),
                TIME.text("Faixa30Min", time -> slot(time, 30)),
                TIME.text("Faixa60Min", time -> slot(time, 60)),
                TIME.hiddenNumber("TurnoNum", time -> time.getHour() / 6 + 1),
                TIME.sortedText(
                        "TurnoNome",
                        "TurnoNum",
                        time -> DAY_PARTS.get(time.getHour() / 6).in(language)));
        return new Layout<>(language, DESCRIPTION, columns, List.of(HIERARCHY));
    }

    /** The values of {@link #layout}'s columns, from midnight. */
    public static List<List<@Nullable Object>> rows(Language language) {
        return layout(language).rows(MINUTES, LocalTime.MIDNIGHT::plusMinutes);
    }

    private static String slot(LocalTime time, int minutes) {
        return time.withMinute(time.getMinute() / minutes * minutes).toString();
    }
}
