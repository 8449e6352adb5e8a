package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.rows.Scala;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/** Builds a SELECT over a relation. */
final class Select {
    private final Relation input;
    private final Translator translator;
    private final Set<String> items = new LinkedHashSet<>();
    private final Map<ExprId, String> names = new HashMap<>();

    Select(Relation input, Translator translator) {
        this.input = input;
        this.translator = translator;
    }

    Select keep(scala.collection.Seq<Attribute> attributes) {
        for (Attribute attribute : Scala.list(attributes)) {
            items.add(input.name(attribute));
            names.put(attribute.exprId(), input.name(attribute));
        }
        return this;
    }

    /** Adds a column and gives its name. */
    String add(String sql) {
        String name = translator.newName();
        items.add(sql + " AS " + name);
        return name;
    }

    void add(ExprId id, String sql) {
        names.computeIfAbsent(id, unused -> add(sql));
    }

    /** The result, in no order. The clauses follow WHERE. */
    Relation unordered(String clauses) {
        return Relation.of("(" + input.select(items) + clauses + ")", names);
    }

    /** The result, in the input's order. */
    Relation ordered(String clauses) {
        input.order().forEach(key -> items.add(key.column()));
        return unordered(clauses).sorted(input.order());
    }

    /** The result, in the order of these keys. */
    Relation sortedBy(Scope scope, List<SortOrder> keys) {
        List<Relation.SortKey> order = keys.stream()
                .map(key -> new Relation.SortKey(add(Keys.sortable(scope, key.child())), Keys.direction(key)))
                .toList();
        return unordered("").sorted(order);
    }
}
