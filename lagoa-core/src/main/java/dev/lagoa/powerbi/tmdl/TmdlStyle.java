package dev.lagoa.powerbi.tmdl;

import java.util.Collection;
import java.util.Comparator;
import java.util.regex.Pattern;

/** The indentation and line ending of existing TMDL, which lines added to it must share. */
record TmdlStyle(String indent, String newline) {
    private static final Pattern LEADING_TABS = Pattern.compile("(?m)^\\t+");

    static TmdlStyle of(Collection<String> texts) {
        String indent = texts.stream()
                .flatMap(String::lines)
                .filter(line -> !line.isBlank())
                .map(TmdlParser::indentation)
                .filter(found -> !found.isEmpty())
                .min(Comparator.comparing(String::length))
                .orElse("\t");
        return new TmdlStyle(indent, texts.stream().anyMatch(text -> text.contains("\r\n")) ? "\r\n" : "\n");
    }

    /** Restyles text that has tabs and line feeds. */
    String apply(String text) {
        return LEADING_TABS
                .matcher(text)
                .replaceAll(tabs -> indent.repeat(tabs.group().length()))
                .replace("\n", newline);
    }
}
