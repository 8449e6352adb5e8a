package dev.lagoa.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Random queries with subqueries of every kind in every position, over tables whose columns are x and y. */
final class SubqueryGenerator {
    private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");

    /** In a template, {o} is the table's alias, {test} a predicate with a subquery and {value} a number with one. */
    private static final List<String> QUERIES = List.of(
            "SELECT {o}.x, {o}.y, {test} AS v FROM {table} {o}",
            "SELECT {o}.x, {o}.y, {value} AS v FROM {table} {o}",
            "SELECT {o}.x, {test} AS v, {value} AS w FROM {table} {o} ORDER BY v, w, 1 LIMIT 4",
            "SELECT * FROM {table} {o} WHERE {test}",
            "SELECT * FROM {table} {o} WHERE {test} AND {test}",
            "SELECT * FROM (SELECT {o}.x, {test} AS v FROM {table} {o}) WHERE {onV}",
            "SELECT x, {onV} AS w FROM (SELECT {o}.x, {test} AS v FROM {table} {o})",
            "WITH flags AS (SELECT {o}.x, {test} AS v FROM {table} {o}) SELECT count_if({onV}), count(v) FROM flags",
            "SELECT * FROM (SELECT {o}.x, {value} AS v FROM {table} {o}) WHERE v IS NULL OR v {compare} 1",
            "SELECT DISTINCT {test} AS v FROM {table} {o}",
            "SELECT {test} AS v FROM {table} {o} UNION ALL SELECT {test} FROM {table} {o}",
            "SELECT count_if({test}), count(*) FROM {table} {o}",
            "SELECT {o}.y, {logical}({test}) FROM {table} {o} GROUP BY {o}.y",
            "SELECT sum({value}), count({test}) FROM {table} {o}",
            "SELECT count(*) FILTER (WHERE {test}) FROM {table} {o}",
            "SELECT {test} AS v, count(*) FROM {table} {o} GROUP BY 1",
            "SELECT {o}.x, {o}.y, count(*), {test} AS v FROM {table} {o} GROUP BY {o}.x, {o}.y",
            "SELECT count(*), {aggregated} AS v FROM {table} {o}",
            "SELECT {o}.x, {o}.y, count(*) FROM {table} {o} GROUP BY {o}.x, {o}.y HAVING {test}",
            "SELECT {o}.y, count(*) FROM {table} {o} GROUP BY {o}.y HAVING {aggregated}",
            "SELECT * FROM {table} {o} {join} {table} j ON {o}.y = j.y AND {test}",
            "SELECT * FROM {table} j {join} {table} {o} ON {test}",
            "SELECT * FROM {table} j {join} {table} {o} ON {o}.y = j.y WHERE {test}",
            "SELECT {o}.x, {o}.y FROM {table} {o} ORDER BY {test}, {o}.x, {o}.y",
            "SELECT {o}.x, {o}.y FROM {table} {o} ORDER BY {value} DESC LIMIT 3",
            "SELECT {o}.x, sum({value}) OVER (PARTITION BY {o}.y) FROM {table} {o}",
            "SELECT * FROM {table} {o}, LATERAL ({rows}) l",
            "SELECT * FROM {table} {o} LEFT JOIN LATERAL ({rows}) l(v) ON {lateral}",
            "SELECT * FROM {table} {o} JOIN LATERAL ({scalar}) l(v) ON {lateral}");

    private static final List<String> TESTS = List.of(
            "{bare}",
            "{bare}",
            "{bare}",
            "{bare}",
            "{bare}",
            "{bare}",
            "(NOT {test})",
            "({test} OR {plain})",
            "({plain} AND {test})",
            "(NOT ({bare} OR {bare}))",
            "({test} {truth})",
            "({bare} = {plain})",
            "coalesce({test}, {boolean})",
            "nullif({test}, {boolean})",
            "if({test}, {boolean}, {boolean})",
            "CASE WHEN {plain} THEN {test} ELSE {boolean} END");

    private static final List<String> BARE_TESTS = List.of(
            "({operand} {in} ({rows}))",
            "({operand} {in} ({rows}))",
            "({operand} {in} ({rows}))",
            "(({operand}, {o}.y) {in} ({pairs}))",
            "EXISTS ({rows})",
            "(NOT EXISTS ({rows}))",
            "({operand} {compare} ({scalar}))",
            "(({scalar}) IS NULL)");

    private static final List<String> VALUES = List.of(
            "({scalar})",
            "({scalar})",
            "coalesce(({scalar}), -1)",
            "({o}.x + ({scalar}))",
            "CASE WHEN {test} THEN 1 WHEN {plain} THEN 2 END",
            "CASE WHEN {plain} THEN ({scalar}) ELSE 0 END",
            "CAST({test} AS int)");

    /** In a subquery's template, {o} is its own table and {outer} the one around it. */
    private static final List<String> ROWS = List.of(
            "SELECT {o}.x FROM {table} {o}",
            "SELECT {o}.x FROM {from}",
            "SELECT {o}.x FROM {from}",
            "SELECT {o}.x FROM {from}",
            "SELECT DISTINCT {o}.y FROM {from}",
            "SELECT {aggregate} FROM {from}",
            "SELECT {aggregate} FROM {from} GROUP BY {o}.y",
            "SELECT {aggregate} FROM {from} HAVING {having}",
            "SELECT {o}.x FROM {from} ORDER BY {o}.x DESC LIMIT 2",
            "SELECT {o}.x FROM {from} {combine} SELECT {o}.y FROM {from}",
            "SELECT j.x FROM {table} j {join} (SELECT * FROM {from}) {o} ON j.y = {o}.y",
            "SELECT rank() OVER (ORDER BY {o}.x) FROM {from}",
            "SELECT if({outer}.x {in} ({alone}), 1, {o}.x) FROM {table} {o}",
            "SELECT {outer}.y + 1");

    private static final List<String> SCALARS = List.of(
            "SELECT {aggregate} FROM {from}",
            "SELECT {aggregate} FROM {from}",
            "SELECT {aggregate} FROM {from}",
            "SELECT {aggregate} FROM {from} HAVING {having}",
            "SELECT {aggregate} FROM {table} {o} WHERE {o}.y = {outer}.y GROUP BY {o}.y",
            "SELECT coalesce(n, 7) + 1 FROM (SELECT {aggregate} AS n FROM {from})",
            "SELECT sum(n) FROM (SELECT {aggregate} AS n FROM {from})",
            "SELECT count(*) FROM (SELECT {aggregate} FROM {from} GROUP BY {o}.x)",
            "SELECT {o}.x FROM {from} ORDER BY {o}.x DESC LIMIT 1",
            "SELECT max({value}) FROM {table} {o}",
            "SELECT {outer}.y + 1");

    private static final List<String> FILTERS = List.of(
            "{plain}",
            "{o}.y = {outer}.y",
            "{o}.y = {outer}.y",
            "{o}.x = {outer}.x AND {plain}",
            "{o}.y {compare} {outer}.y",
            "{o}.y = {outer}.y OR {plain}",
            "{outer}.x > 1",
            "{o}.y = {outer}.y AND {costly}",
            "{o}.y = {outer}.y AND {costly}",
            "{outer}.x {in} ({alone})",
            "{o}.y = {outer}.y OR {test}",
            "{outer}.x {compare} (SELECT max(y) FROM {table})",
            "{test}",
            "{o}.y = {outer}.y AND {test}");

    private static final int DEEPEST = 2;

    private final Random random;
    private final List<String> tables;
    private final List<String> aliases = new ArrayList<>(List.of("t0"));
    private int subqueries;

    SubqueryGenerator(long seed, List<String> tables) {
        this.random = new Random(seed);
        this.tables = tables;
    }

    String next() {
        subqueries = 0;
        return fill(QUERIES);
    }

    private String fill(String... templates) {
        return fill(List.of(templates));
    }

    private String fill(List<String> templates) {
        return SLOT.matcher(templates.get(random.nextInt(templates.size())))
                .replaceAll(slot -> Matcher.quoteReplacement(slot(slot.group(1))));
    }

    private String slot(String name) {
        boolean enough = aliases.size() > DEEPEST || subqueries > 2;
        return switch (name) {
            case "o" -> aliases.get(aliases.size() - 1);
            case "outer" -> aliases.get(aliases.size() - 2);
            case "table" -> fill(tables);
            case "test" -> enough ? slot("plain") : fill(TESTS);
            case "bare" -> fill(BARE_TESTS);
            case "value" -> enough ? fill("{o}.x") : fill(VALUES);
            case "rows" -> subquery(ROWS);
            case "scalar" -> subquery(SCALARS);
            case "pairs" ->
                subquery(List.of("SELECT {o}.x, {o}.y FROM {table} {o}", "SELECT {o}.y, {o}.x FROM {from}"));
            case "from" -> fill("{table} {o} WHERE ") + fill(FILTERS);
            case "aggregated" ->
                fill("max({o}.x) {in} ({alone})", "1 {in} ({alone})", "count(*) > 1 OR EXISTS ({alone})");
            case "alone" -> fill("SELECT x FROM {table}", "SELECT max(y) FROM {table}");
            case "plain" -> fill("({o}.x > 1)", "({o}.y = 1)", "({o}.x IS NOT NULL)", "({o}.y <> {o}.x)");
            // These call Spark's code or may raise an error, which changes how DuckDB plans a subquery.
            case "costly" ->
                fill("hash({o}.x) <> 0", "{o}.y / 2 < 9", "{o}.y % ({o}.y + 1) >= 0", "{o}.y IN ({alone}) IS NOT NULL");
            case "operand" -> fill("{o}.x", "{o}.x", "{o}.x", "{o}.y", "({o}.x + 1)", "1", "CAST(NULL AS int)");
            case "aggregate" ->
                fill(
                        "count(*)",
                        "count({o}.x)",
                        "max({o}.x)",
                        "sum({o}.x)",
                        "count(DISTINCT {o}.x)",
                        "count(*) + 1",
                        "hash(count(*)) % 3",
                        "coalesce(min({o}.x), 0)",
                        "if(max({o}.x) IS NULL, 1, 2)",
                        "count_if({o}.x > 1)",
                        "try_divide(count({o}.x), count(*))");
            case "having" -> fill("count(*) = 0", "count(*) > 1", "max({o}.x) > 1", "min({o}.y) IS NULL");
            case "onV" -> fill("v", "NOT v", "NOT v", "v = false", "v IS NULL", "NOT (v OR x > 2)", "v IS NOT TRUE");
            case "truth" -> fill("IS NULL", "IS TRUE", "IS FALSE", "IS NOT FALSE", "= false", "<> true", "= true");
            case "lateral" -> fill("true", "l.v = {o}.x", "l.v IS NULL");
            case "in" -> fill("IN", "NOT IN");
            case "boolean" -> fill("true", "false", "CAST(NULL AS boolean)");
            case "logical" -> fill("bool_and", "bool_or", "max", "count_if");
            case "compare" -> fill("=", "<", ">=", "<>", "<=>");
            case "join" -> fill("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "LEFT JOIN");
            case "combine" -> fill("UNION", "UNION ALL", "INTERSECT", "EXCEPT");
            default -> throw new IllegalArgumentException(name);
        };
    }

    private String subquery(List<String> templates) {
        subqueries++;
        aliases.add("t" + aliases.size());
        String sql = fill(templates);
        aliases.remove(aliases.size() - 1);
        return sql;
    }
}
