package dev.lagoa.calendar.text;

/** One text in each {@link Language}. */
public record Phrase(String portuguese, String english, String spanish) {
    /** Reads {@code português|English|español}. */
    public static Phrase of(String texts) {
        String[] parts = texts.split("\\|");
        if (parts.length != 3) {
            throw new IllegalArgumentException("Expected three languages: " + texts);
        }
        return new Phrase(parts[0].strip(), parts[1].strip(), parts[2].strip());
    }

    public String in(Language language) {
        return switch (language) {
            case PT_BR -> portuguese;
            case EN -> english;
            case ES -> spanish;
        };
    }
}
