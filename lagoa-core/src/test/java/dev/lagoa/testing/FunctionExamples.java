package dev.lagoa.testing;

import dev.lagoa.engine.rows.Scala;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The examples in Spark's own documentation of its built-in functions. */
public final class FunctionExamples {
    private static final Pattern QUERY = Pattern.compile("(?s)> (SELECT .*?);\\s*\\n");

    private FunctionExamples() {}

    /** The example queries of each function, by its name. */
    public static SortedMap<String, List<String>> all() {
        SortedMap<String, List<String>> examples = new TreeMap<>();
        Scala.map(org.apache.spark.sql.catalyst.analysis.FunctionRegistry$.MODULE$.expressions())
                .forEach((name, function) -> examples.put(
                        name,
                        QUERY.matcher(function._1().getExamples())
                                .results()
                                .map(match -> match.group(1))
                                .toList()));
        return examples;
    }
}
