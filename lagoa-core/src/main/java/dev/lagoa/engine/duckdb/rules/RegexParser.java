package dev.lagoa.engine.duckdb.rules;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the part of Java's regular expressions that RE2 can match alike: characters, classes, groups, alternatives,
 * greedy and lazy repeats, anchors, and leading {@code (?i)} or {@code (?s)}. Anything else is refused.
 */
final class RegexParser {
    /** A part of the pattern, as RE2 writes it. */
    private record Piece(String re2, boolean matchesEmpty) {}

    private static final int LONGEST_PATTERN = 1000;
    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern REPEAT = Pattern.compile("([*+?]|\\{(0|[1-9]\\d?)(?:,(?:0|[1-9]\\d?)?)?})\\??");
    private static final Pattern GROUP = Pattern.compile("\\((?!\\?)|\\(\\?:");
    private static final Pattern CHARACTER = Pattern.compile("\\\\[\\p{Punct} ]|[^\\\\\\[(){.*+?|^$]");
    private static final Pattern SHORT_CLASS = Pattern.compile(
            "\\.|\\\\(?:[dDwWsShHvVtnrf]|[pP]\\{\\w+}|[pP][A-Z]|x\\p{XDigit}{2}|u(?![dD][89a-fA-F])\\p{XDigit}{4})");

    private final String pattern;
    private final Set<Regex.Trait> traits = EnumSet.noneOf(Regex.Trait.class);
    private final StringBuilder characters = new StringBuilder();
    private final Map<String, String> classes = new HashMap<>();
    private int position;
    private int flags;
    private int groups;
    private int atoms;
    private boolean hasClass;
    private boolean hasOperator;

    private RegexParser(String pattern) {
        this.pattern = pattern;
    }

    /** Nothing, if the pattern is wrong or outside the subset. */
    static Optional<Regex> parse(@Nullable String pattern) {
        if (pattern == null || pattern.length() > LONGEST_PATTERN || pattern.contains("\\Q") || !compiles(pattern)) {
            return Optional.empty();
        }
        return new RegexParser(pattern).whole();
    }

    private Optional<Regex> whole() {
        take(FLAGS).map(MatchResult::group).ifPresent(given -> {
            flags |= given.contains("i") ? Pattern.CASE_INSENSITIVE : 0;
            flags |= given.contains("s") ? Pattern.DOTALL : 0;
        });
        Piece whole = alternatives();
        if (whole == null || position < pattern.length()) {
            return Optional.empty();
        }
        if (whole.matchesEmpty()) {
            traits.add(Regex.Trait.MATCHES_EMPTY);
        }
        if (atoms == 1 && !hasOperator) {
            traits.add(Regex.Trait.ONE_CHARACTER);
        }
        Optional<String> literal = hasClass || hasOperator ? Optional.empty() : Optional.of(characters.toString());
        return Optional.of(new Regex(whole.re2(), groups, literal, Set.copyOf(traits)));
    }

    private @Nullable Piece alternatives() {
        Piece first = sequence();
        if (first == null || !takeOperator("|")) {
            return first;
        }
        Piece rest = alternatives();
        return rest == null
                ? null
                : new Piece(first.re2() + "|" + rest.re2(), first.matchesEmpty() || rest.matchesEmpty());
    }

    private @Nullable Piece sequence() {
        StringBuilder re2 = new StringBuilder();
        boolean matchesEmpty = true;
        while (position < pattern.length() && "|)".indexOf(pattern.charAt(position)) < 0) {
            Piece piece = repeated();
            if (piece == null) {
                return null;
            }
            re2.append(piece.re2());
            matchesEmpty &= piece.matchesEmpty();
        }
        return new Piece(re2.toString(), matchesEmpty);
    }

    private @Nullable Piece repeated() {
        int groupsBefore = groups;
        Piece atom = atom();
        MatchResult repeat = take(REPEAT).orElse(null);
        if (atom == null || repeat == null) {
            return atom;
        }
        // The engines leave a loop differently once its body matches nothing.
        if (atom.matchesEmpty()) {
            return null;
        }
        hasOperator = true;
        if (groups > groupsBefore && !repeat.group(1).equals("?")) {
            traits.add(Regex.Trait.REPEATS_A_GROUP);
        }
        boolean optional = "*?".contains(repeat.group(1)) || "0".equals(repeat.group(2));
        return new Piece(atom.re2() + repeat.group(), optional);
    }

    private @Nullable Piece atom() {
        atoms++;
        if (takeOperator("^")) {
            return anchor("\\A", Regex.Trait.LOOKS_BACK);
        }
        if (takeOperator("$")) {
            return anchor("\\z", Regex.Trait.DOLLAR);
        }
        if (takeOperator("\\b")) {
            traits.add(Regex.Trait.LOOKS_BACK);
            return anchor("\\b", Regex.Trait.WORD_BOUNDARY);
        }
        Optional<MatchResult> opening = take(GROUP);
        if (opening.isPresent()) {
            return group(opening.get().group());
        }
        return take(CHARACTER)
                .map(found -> character(found.group()))
                .or(() -> take(SHORT_CLASS)
                        .map(MatchResult::group)
                        .or(this::takeBrackets)
                        .map(this::characterClass))
                .orElse(null);
    }

    private Piece anchor(String re2, Regex.Trait trait) {
        traits.add(trait);
        return new Piece(re2, true);
    }

    private Piece character(String source) {
        if ((flags & Pattern.CASE_INSENSITIVE) != 0) {
            return characterClass(source);
        }
        int character = source.codePointBefore(source.length());
        characters.appendCodePoint(character);
        return new Piece(CharacterClasses.re2(character), false);
    }

    private Piece characterClass(String source) {
        hasClass = true;
        return new Piece(
                classes.computeIfAbsent(
                        source, unused -> CharacterClasses.re2(CharacterClasses.members(source, flags))),
                false);
    }

    private @Nullable Piece group(String opening) {
        groups += opening.equals("(") ? 1 : 0;
        Piece body = alternatives();
        return body != null && takeOperator(")") ? new Piece(opening + body.re2() + ")", body.matchesEmpty()) : null;
    }

    /** Brackets may nest, and may hold a bracket: they end at the first one with which Java accepts them. */
    private Optional<String> takeBrackets() {
        int end = pattern.startsWith("[", position) ? pattern.indexOf(']', position) : -1;
        for (; end >= 0; end = pattern.indexOf(']', end + 1)) {
            String brackets = pattern.substring(position, end + 1);
            if (compiles(brackets)) {
                position = end + 1;
                return Optional.of(brackets);
            }
        }
        return Optional.empty();
    }

    private boolean takeOperator(String operator) {
        boolean found = pattern.startsWith(operator, position);
        if (found) {
            position += operator.length();
            hasOperator = true;
        }
        return found;
    }

    private Optional<MatchResult> take(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(position, pattern.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher);
    }

    private static boolean compiles(String pattern) {
        try {
            Pattern.compile(pattern);
            return true;
        } catch (PatternSyntaxException wrong) {
            return false;
        }
    }
}
