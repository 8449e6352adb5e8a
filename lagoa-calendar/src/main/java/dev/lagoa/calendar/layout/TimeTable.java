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

    private TimeTable() {}

    public static Layout<LocalTime> layout(Language language) {
        List<Column<LocalTime>> columns = List.of(
                TIME.number(
                        "HorarioChave|TimeKey|HorarioClave",
                        time -> time.getHour() * 100L + time.getMinute(),
                        "Hora e minuto como número: 1305.|Hour and minute as a number: 1305.|Hora y minuto como número: 1305."),
                TIME.text(
                        "Horario|Time|Horario",
                        LocalTime::toString,
                        "Hora e minuto: 13:05.|Hour and minute: 13:05.|Hora y minuto: 13:05."),
                TIME.number("Hora|Hour|Hora", LocalTime::getHour, "Hora, de 0 a 23.|Hour, 0 to 23.|Hora, de 0 a 23."),
                TIME.number(
                        "Minuto|Minute|Minuto",
                        LocalTime::getMinute,
                        "Minuto, de 0 a 59.|Minute, 0 to 59.|Minuto, de 0 a 59."),
                TIME.number(
                        "MinutoDoDia|MinuteOfDay|MinutoDelDia",
                        time -> time.toSecondOfDay() / 60,
                        "Minutos desde a meia-noite.|Minutes since midnight.|Minutos desde la medianoche."),
                TIME.text(
                        "Faixa15Min|Slot15Min|Franja15Min",
                        time -> slot(time, 15),
                        "Início do quarto de hora.|Start of the quarter of an hour.|Inicio del cuarto de hora."),
                TIME.text(
                        "Faixa30Min|Slot30Min|Franja30Min",
                        time -> slot(time, 30),
                        "Início da meia hora.|Start of the half hour.|Inicio de la media hora."),
                TIME.text(
                        "Faixa60Min|Slot60Min|Franja60Min",
                        time -> slot(time, 60),
                        "Início da hora.|Start of the hour.|Inicio de la hora."),
                TIME.<LocalTime>number(
                                "TurnoNum|DayPartNumber|TurnoNum",
                                time -> time.getHour() / 6 + 1,
                                "Parte do dia, de 1 a 4.|Part of the day, 1 to 4.|Parte del día, de 1 a 4.")
                        .hide(),
                TIME.<LocalTime>text(
                                "TurnoNome|DayPartName|TurnoNombre",
                                time -> DAY_PARTS.get(time.getHour() / 6).in(language),
                                "Parte do dia, de seis horas cada.|Part of the day, six hours each.|Parte del día, de seis horas cada una.")
                        .sortBy("TurnoNum"));
        return new Layout<>(
                language,
                DESCRIPTION,
                columns,
                List.of(Drill.of(
                        "Hora do Dia|Time of Day|Hora del Día", "TurnoNome", "Faixa60Min", "Faixa15Min", "Horario")));
    }

    /** The values of {@link #layout}'s columns, from midnight. */
    public static List<List<@Nullable Object>> rows(Language language) {
        return layout(language).rows(MINUTES, LocalTime.MIDNIGHT::plusMinutes);
    }

    private static String slot(LocalTime time, int minutes) {
        return time.withMinute(time.getMinute() / minutes * minutes).toString();
    }
}
