package dev.lagoa.differential;

import dev.lagoa.testing.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes random, well-typed expressions over the columns of {@link EdgeValues}, the same ones for a seed. */
final class ExpressionGenerator {
    /** {@code -Dlagoa.kind} aims a run at one kind of expression. */
    private static final String ROOT = System.getProperty("lagoa.kind", "root");

    private static final Pattern SLOT = Pattern.compile("<(\\w+)>");

    private final Map<String, List<String>> leaves = new TreeMap<>();
    private final Map<String, List<String>> forms = new TreeMap<>();
    private final Random random;

    /** Reads {@code expressions.txt}: a line is a kind, then {@code =} and its leaves or {@code :} and its forms. */
    ExpressionGenerator(long seed) {
        random = new Random(seed);
        for (String line :
                Resources.text("differential/expressions.txt").lines().toList()) {
            Matcher rule = Pattern.compile("([\\w ]+?) *([=:]) (.*)").matcher(line);
            if (rule.matches()) {
                for (String kind : rule.group(1).split(" ")) {
                    (rule.group(2).equals("=") ? leaves : forms)
                            .computeIfAbsent(kind, unused -> new ArrayList<>())
                            .addAll(List.of(rule.group(3)
                                    .replace("<same>", "<" + kind + ">")
                                    .split(" ; ")));
                }
            }
        }
    }

    String next() {
        return of(ROOT, 2 + random.nextInt(3));
    }

    private String of(String kind, int depth) {
        boolean leaf = !forms.containsKey(kind) || (leaves.containsKey(kind) && (depth <= 0 || random.nextInt(5) == 0));
        List<String> choices = (leaf ? leaves : forms).get(kind);
        String choice = choices.get(random.nextInt(choices.size()));
        // A kind with no leaves only chooses among other kinds.
        int below = leaves.containsKey(kind) || kind.equals("root") ? depth - 1 : depth;
        return SLOT.matcher(choice).replaceAll(slot -> Matcher.quoteReplacement(of(slot.group(1), below)));
    }
}
