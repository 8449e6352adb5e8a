package dev.lagoa.engine.duckdb.rules;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out for RE2 the characters that a class of Java's matches. Java itself is asked, so no table can differ. */
final class CharacterClasses {
    /** The last character that an escape such as {@code \h} or {@code \v} names. */
    private static final int LAST_NAMED = 0x3000;

    private static final Pattern NAMES_ANY = Pattern.compile("\\\\[pPNu]|\\\\x\\{");

    private CharacterClasses() {}

    /** The characters that the piece of a pattern matches, which must match one character at a time. */
    static BitSet members(String piece, int flags) {
        // Beyond the characters that it names, a class has either all or none.
        int beyond = Math.max(LAST_NAMED, piece.codePoints().max().orElse(0)) + 1;
        int last = beyond >= Character.MIN_SURROGATE || NAMES_ANY.matcher(piece).find()
                ? Character.MAX_CODE_POINT
                : beyond;
        StringBuilder text = new StringBuilder();
        Matcher matcher = Pattern.compile(piece, flags).matcher(text);
        BitSet members = new BitSet();
        for (int character = 0; character <= last; character++) {
            text.setLength(0);
            members.set(
                    character, matcher.reset(text.appendCodePoint(character)).matches());
        }
        members.set(last, Character.MAX_CODE_POINT + 1, members.get(last));
        return members;
    }

    static String re2(BitSet members) {
        StringBuilder ranges = new StringBuilder();
        int first = members.nextSetBit(0);
        while (first >= 0) {
            int end = members.nextClearBit(first);
            ranges.append(re2(first)).append(end - first > 1 ? "-" + re2(end - 1) : "");
            first = members.nextSetBit(end);
        }
        // RE2 reads [Aa] as a letter of any case, and then merges it wrongly. No text holds the surrogate.
        boolean mayBeBothCases = members.cardinality() == 2;
        return "[" + ranges + (mayBeBothCases || members.isEmpty() ? re2(Character.MIN_SURROGATE) : "") + "]";
    }

    static String re2(int character) {
        return character < 128 && Character.isLetterOrDigit(character)
                ? Character.toString(character)
                : "\\x{" + Integer.toHexString(character) + "}";
    }
}
