package dev.lagoa.init;

import dev.lagoa.files.SourceFile;
import dev.lagoa.files.SourceSpec;
import java.io.File;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Names a table after its file, so that SQL can name it with no quotes. */
public final class SourceNames {
    private static final int MAX_LENGTH = 100;

    private SourceNames() {}

    /** {@code Cotação do Dólar} gives {@code cotacao_do_dolar}; a name with no Latin letter or digit gives "". */
    public static String table(String name) {
        String plain = StringUtils.stripAccents(name).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
        String table = StringUtils.strip(StringUtils.truncate(plain, MAX_LENGTH), "_");
        // Spark reads 2024 or 10d as a number.
        return table.matches("\\d+[a-z]{0,2}") ? "t_" + table : table;
    }

    /** The name for one path: a file's or a folder's own, or what the files that a pattern matches start with. */
    public static String table(SourceSpec source) {
        String path = source.paths().get(0);
        List<SourceFile> files = source.files(note -> {});
        if (files.get(0).name().equals(path.replace('\\', '/'))
                || files.get(0).name().equals(path)) {
            return table(files.get(0).stem());
        }
        String[] parts = path.replace('\\', '/').split("/");
        String last = parts.length == 0 ? "" : parts[parts.length - 1];
        String literal = StringUtils.containsAny(last, '*', '?') ? table(last.replaceAll("[*?].*", "")) : "";
        // Named by the pattern, not by today's files, so that tomorrow's go to the same table.
        return literal.isEmpty() ? table(folderName(source, path)) : literal;
    }

    private static String folderName(SourceSpec source, String path) {
        String folder = path.replace('\\', '/').replaceAll("[^/]*[*?].*", "");
        return new File(source.base()
                        .resolve(folder)
                        .toAbsolutePath()
                        .normalize()
                        .toString())
                .getName();
    }
}
