package dev.lagoa.differential;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Seeded MERGE, UPDATE and DELETE statements for a table named @, over nulls, repeated keys and values that overflow. */
final class EditGenerator {
    private static final List<String> ON = List.of(
            "t.id = s.id",
            "t.id = s.id",
            "t.id <=> s.id",
            "t.id = s.id AND t.p = 'a'",
            "t.id = s.id AND t.n < s.n",
            "t.id > s.id AND t.id <= s.id + 1",
            "t.id = s.id OR t.name = s.name",
            "false",
            "t.id = s.id + 0.0D AND s.n > 1");
    private static final List<String> TESTS = List.of(
            "#.n > 2",
            "#.n IS NULL",
            "#.p = 'a'",
            "#.id % 2 = 0",
            "#.name LIKE 'n1%'",
            "#.id IN (1, 2, 7, NULL)",
            "#.price BETWEEN 2 AND 6",
            "#.p IS NULL OR #.n = 1",
            "#.id >= 8",
            "#.id > 1000",
            "NOT (#.n <=> 3)");
    private static final List<List<String>> VALUES = List.of(
            List.of("n", "#.n + 1", "NULL", "#.price", "'7'", "#.id % 3 + 0.6D", "#.id * 1000000000L"),
            List.of("name", "upper(#.name)", "#.price", "concat(#.name, \"'\", #.p)", "#.day"),
            List.of("price", "#.price / 3", "#.n", "1.005", "#.id * 30", "#.id / 7"),
            List.of("p", "'c'", "#.p", "NULL", "CASE WHEN #.n > 2 THEN 'a b/c' ELSE 'a' END"),
            List.of("day", "date_add(#.day, CAST(#.n AS INT))", "'2024-02-29'", "TIMESTAMP '2024-03-01 23:00:00'"),
            List.of("id", "#.id + 20", "#.id"));

    private final Random random;

    EditGenerator(long seed) {
        this.random = new Random(seed);
    }

    String statement() {
        return switch (random.nextInt(6)) {
            case 0 -> "UPDATE @ t SET " + assignments("t") + where();
            case 1 -> "DELETE FROM @ t" + where();
            default -> merge();
        };
    }

    private String merge() {
        List<String> clauses = new ArrayList<>();
        while (clauses.isEmpty()) {
            clauses.addAll(clauses(
                    "MATCHED",
                    "t s",
                    () -> pick(List.of("DELETE", "UPDATE SET *", "UPDATE SET " + assignments("t s")))));
            clauses.addAll(clauses(pick(List.of("NOT MATCHED", "NOT MATCHED BY TARGET")), "s", this::insert));
            if (random.nextInt(3) == 0) {
                clauses.addAll(clauses(
                        "NOT MATCHED BY SOURCE", "t", () -> pick(List.of("DELETE", "UPDATE SET " + assignments("t")))));
            }
        }
        return "MERGE INTO @ t USING " + source() + " ON " + pick(ON) + " " + String.join(" ", clauses);
    }

    private String source() {
        int from = random.nextInt(12);
        String fresh = rows(from, from + random.nextInt(8), 2);
        return pick(
                List.of(
                        "(" + fresh + ") s",
                        "(" + fresh + ") s",
                        "(" + fresh + " UNION ALL " + rows(from, from + 1, 3) + ") s",
                        "(SELECT id + 1 AS id, max(name) name, sum(n) n, min(price) price, min(day) day, max(p) p FROM @ GROUP BY id) s",
                        "(SELECT * FROM VALUES ('x', 3, 2L, 1.239, DATE '2020-01-01', 'b'), ('y', NULL, NULL, NULL, NULL, NULL), ('z', 40, 9L, 2.0, NULL, 'd') v(name, id, n, price, day, p)) s"));
    }

    /** Only the last clause of a kind may have no condition. */
    private List<String> clauses(String kind, String tables, Supplier<String> action) {
        int count = random.nextInt(3);
        return IntStream.range(0, count)
                .mapToObj(i -> "WHEN " + kind
                        + (i < count - 1 || random.nextBoolean() ? " AND (" + over(tables, pick(TESTS)) + ")" : "")
                        + " THEN " + action.get())
                .toList();
    }

    private String insert() {
        Map<String, String> values = values("s");
        return random.nextBoolean()
                ? "INSERT *"
                : "INSERT (" + String.join(", ", values.keySet()) + ") VALUES (" + String.join(", ", values.values())
                        + ")";
    }

    private String assignments(String tables) {
        return Joiner.on(", ").withKeyValueSeparator(" = ").join(values(tables));
    }

    private Map<String, String> values(String tables) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            List<String> column = pick(VALUES);
            values.put(column.get(0), over(tables, pick(column.subList(1, column.size()))));
        }
        return values;
    }

    private String where() {
        return random.nextInt(8) == 0 ? "" : " WHERE " + over("t", pick(TESTS));
    }

    private String over(String tables, String expression) {
        return expression.replace("#", pick(List.of(tables.split(" "))));
    }

    static String rows(int from, int to, int factor) {
        return """
            SELECT CAST(nullif(id, 5) AS INT) AS id, concat('n', id * %1$s) AS name, CAST(nullif(id * %1$s %% 5, 4) AS INT) AS n, \
            CAST(id * %1$s / 2 AS DECIMAL(4,2)) AS price, date_add(DATE '2024-01-01', CAST(id AS INT)) AS day, \
            elt(CAST(id * %1$s %% 3 + 1 AS INT), 'a', 'b', NULL) AS p FROM range(%2$s, %3$s)""".formatted(factor, from, to);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
