package dev.lagoa.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What running {@code lagoa} in this JVM gave. */
public record Cli(int exitCode, String out, String err) {
    public static Cli run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
        int exitCode = Main.run(words, new PrintWriter(out), new PrintWriter(err));
        return new Cli(exitCode, out.toString(), err.toString());
    }
}
