package dev.lagoa.powerbi.tmdl;

import dev.lagoa.error.LagoaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads TMDL into nodes by its indentation alone, so that whatever it does not know passes through untouched. */
final class TmdlParser {
    private static final String FENCE = "```";
    private static final int DEEPEST = 64;
    private static final Pattern DECLARATION = Pattern.compile(
            "(?<keyword>(?:ref\\s+)?\\w+)\\s*(?<name>'(?:[^']++|'')*+'|[^\\s:=][^:=]*?)?\\s*(?:(?<sign>[:=])\\s*(?<value>.*))?",
            Pattern.DOTALL);

    private final String file;
    private final List<String> lines;
    private int position;

    private TmdlParser(String file, String text) {
        this.file = file;
        this.lines = text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
    }

    /** The top-level nodes of all the files. Rendering them gives the files back, byte for byte. */
    static List<TmdlNode> parse(Map<String, String> files) {
        List<TmdlNode> nodes = new ArrayList<>();
        new TreeMap<>(files).forEach((file, text) -> {
            TmdlParser parser = new TmdlParser(file, text);
            nodes.addAll(parser.nodesDeeperThan(-1, 0));
            if (parser.position < parser.lines.size()) {
                nodes.add(new TmdlNode(file, "", "", "", parser.take(parser.lines.size()), List.of(), List.of()));
            }
        });
        return nodes;
    }

    /** A line without its indentation, ending or byte-order mark. */
    static String content(String line) {
        return (line.startsWith("\uFEFF") ? line.substring(1) : line).strip();
    }

    static String indentation(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private List<TmdlNode> nodesDeeperThan(int parentWidth, int depth) {
        if (depth > DEEPEST) {
            throw LagoaException.of("INVALID_TMDL.TOO_DEEP", file, position, DEEPEST);
        }
        List<TmdlNode> nodes = new ArrayList<>();
        for (int next = nextDeclaration(); next < lines.size() && width(next) > parentWidth; next = nextDeclaration()) {
            nodes.add(node(next, depth));
        }
        return nodes;
    }

    private TmdlNode node(int at, int depth) {
        List<String> above = take(at);
        String text = content(lines.get(at));
        Matcher declaration = DECLARATION.matcher(text);
        if (!declaration.matches()) {
            return new TmdlNode(file, text, "", "", above, take(at + 1), nodesDeeperThan(width(at), depth + 1));
        }
        String name = TmdlText.unquote(Objects.requireNonNullElse(declaration.group("name"), ""), "'");
        String value = Objects.requireNonNullElse(declaration.group("value"), name.isEmpty() ? "true" : "");
        boolean isExpression = "=".equals(declaration.group("sign"));
        List<String> own = take(isExpression ? endOfExpression(at, value) : at + 1);
        String meaning = isExpression
                ? Stream.concat(Stream.of(value), own.stream().skip(1).map(String::strip))
                        .filter(line -> !line.isEmpty() && !line.equals(FENCE))
                        .collect(Collectors.joining("\n"))
                : TmdlText.unquote(value, "\"");
        return new TmdlNode(
                file,
                declaration.group("keyword").replaceAll("\\s+", " "),
                name,
                meaning,
                above,
                own,
                nodesDeeperThan(width(at), depth + 1));
    }

    private int endOfExpression(int at, String firstLine) {
        if (firstLine.equals(FENCE)) {
            for (int i = at + 1; i < lines.size(); i++) {
                if (content(lines.get(i)).equals(FENCE)) {
                    return i + 1;
                }
            }
            throw LagoaException.of("INVALID_TMDL.UNCLOSED_EXPRESSION", file, at + 1);
        }
        int end = at + 1;
        int least = width(at) + 1;
        for (int i = end; firstLine.isEmpty() && i < lines.size(); i++) {
            if (!lines.get(i).isBlank()) {
                if (width(i) < least) {
                    break;
                }
                if (end == at + 1) {
                    // The object's properties follow one level in; its first line of code may be further in than the
                    // rest.
                    least = Math.min(width(i), width(at) + 5);
                }
                end = i + 1;
            }
        }
        return end;
    }

    private int nextDeclaration() {
        int next = position;
        while (next < lines.size()
                && (content(lines.get(next)).isEmpty()
                        || content(lines.get(next)).startsWith("///"))) {
            next++;
        }
        return next;
    }

    private int width(int line) {
        return indentation(lines.get(line)).replace("\t", "    ").length();
    }

    private List<String> take(int end) {
        List<String> taken = lines.subList(position, end);
        position = end;
        return taken;
    }
}
