package dev.lagoa.engine.duckdb.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One of Java's regular expressions, rewritten so that DuckDB's RE2 finds the same matches.
 *
 * @param re2 the pattern for RE2
 * @param groups how many groups capture
 * @param literal the only text that it matches, if it has no operator
 */
record Regex(String re2, int groups, Optional<String> literal, Set<Trait> traits) {
    /** What limits the uses of a pattern, or the rows on which the engines agree. */
    enum Trait {
        /** The engines go on differently after an empty match. */
        MATCHES_EMPTY,
        /** Java may keep what a repeated group captured in a try that it gave up. */
        REPEATS_A_GROUP,
        /** It has {@code ^} or {@code \b}, and DuckDB's split forgets the text before each piece. */
        LOOKS_BACK,
        /** Java's {@code $} also matches before a final line end. */
        DOLLAR,
        /** Java's {@code \b} may take letters beyond ASCII for parts of words. */
        WORD_BOUNDARY,
        /** It is one character or class, and nothing else. */
        ONE_CHARACTER
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether both engines give the same text for this group, where 0 is the whole match. */
    boolean captures(int group) {
        return group == 0 || (group > 0 && group <= Math.min(groups, 9) && !has(Trait.REPEATS_A_GROUP));
    }

    /** The test of the rows on which the engines agree, if they do not on all. */
    Optional<String> guard(String text) {
        List<String> tests = new ArrayList<>();
        if (has(Trait.DOLLAR)) {
            tests.add("NOT regexp_matches(" + text + ", '[\\n\\r\\x{85}\\x{2028}\\x{2029}]\\z')");
        }
        if (has(Trait.WORD_BOUNDARY)) {
            tests.add(StringRules.isAscii(text));
        }
        return tests.stream().reduce((first, second) -> first + " AND " + second);
    }
}
