package dev.lagoa.files;

import java.io.Serializable;
import org.apache.commons.lang3.StringUtils;

/** A cell that a message will quote, with its file and line. */
record Example(String place, String text) implements Serializable {
    private static final int SHOWN_CHARACTERS = 60;

    static Example of(Cells row, int index) {
        return new Example(row.file.place(row.line), shown(row.text(index)));
    }

    /** Short, on one line, and with nothing that a terminal would obey. */
    static String shown(String text) {
        return StringUtils.abbreviate(text, SHOWN_CHARACTERS).replaceAll("\\p{Cc}+", " ");
    }
}
