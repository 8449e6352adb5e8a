package dev.lagoa.calendar;

import dev.lagoa.calendar.text.Phrase;

/** How widely a holiday is kept. As a setting, each includes those before it. */
public enum Observance {
    /** Days off by law. */
    PUBLIC("Legal|Public|Legal"),
    /** Days on which banks also close. */
    BANK("Bancário|Bank|Bancario"),
    /** Days that many take off by custom. */
    CUSTOMARY("Costumeiro|Customary|Consuetudinario");

    private final Phrase label;

    Observance(String label) {
        this.label = Phrase.of(label);
    }

    public Phrase label() {
        return label;
    }

    boolean includes(Observance kind) {
        return compareTo(kind) >= 0;
    }
}
