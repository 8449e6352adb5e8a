package dev.lagoa.project;

import dev.lagoa.powerbi.ColumnRef;
import dev.lagoa.project.yaml.YamlNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A relationship as {@code lagoa.yaml} writes it, before its names are looked up. */
public record RelationshipEntry(ColumnRef from, ColumnRef to, boolean inactive, String origin) {
    /** Table names hold no dots, so a column's name needs quotes only if it has an arrow or ends like the marker. */
    private static final String END =
            "\\s*(`[^`]+`|'[^']+'|\"[^\"]+\"|[^.]+?)\\.(`(?:[^`]|``)+`|'(?:[^']|'')+'|\"[^\"]+\"|.+?)\\s*";

    private static final Pattern NOTATION =
            Pattern.compile(END + "->" + END + "((?i)\\(inactive\\))?\\s*", Pattern.DOTALL);
    private static final int LONGEST = 1000;

    static RelationshipEntry read(YamlNode node) {
        Matcher parts = NOTATION.matcher(node.isMapping() || node.text().length() > LONGEST ? "" : node.text());
        if (!parts.matches()) {
            throw node.error("write a relationship as sales.customer_id -> customers.id, with the many side first.");
        }
        return new RelationshipEntry(
                new ColumnRef(unquote(parts.group(1)), unquote(parts.group(2))),
                new ColumnRef(unquote(parts.group(3)), unquote(parts.group(4))),
                parts.group(5) != null,
                node.where());
    }

    /** The text that {@link #read} takes. */
    public static String write(ColumnRef from, ColumnRef to) {
        return write(from) + " -> " + write(to);
    }

    private static String write(ColumnRef end) {
        return end.column().matches("[\\p{L}\\p{N}_]+")
                ? end.toString()
                : end.table() + ".`" + end.column().replace("`", "``") + "`";
    }

    private static String unquote(String name) {
        String quote = name.substring(0, 1);
        return name.length() > 2 && "`'\"".contains(quote) && name.endsWith(quote)
                ? name.substring(1, name.length() - 1).replace(quote + quote, quote)
                : name;
    }
}
