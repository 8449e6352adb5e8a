package dev.lagoa.calendar;

import dev.lagoa.calendar.text.Phrase;
import java.time.LocalDate;
import java.util.Optional;

/**
 * A day off.
 *
 * @param basis the law behind it, where known
 */
public record Holiday(LocalDate date, String name, Scope scope, Observance kind, Optional<String> basis) {
    /** Who declares a holiday, from the widest to the narrowest. */
    public enum Scope {
        NATIONAL("Nacional|National|Nacional"),
        STATE("Estadual|State|Regional"),
        MUNICIPAL("Municipal|Municipal|Municipal"),
        OWN("Próprio|Own|Propio");

        private final Phrase label;

        Scope(String label) {
            this.label = Phrase.of(label);
        }

        public Phrase label() {
            return label;
        }
    }
}
