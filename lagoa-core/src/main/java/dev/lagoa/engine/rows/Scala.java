package dev.lagoa.engine.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Scala's collections as Java's, and back. */
public final class Scala {
    private Scala() {}

    public static <T> List<T> list(scala.collection.Seq<T> values) {
        return new ArrayList<>(CollectionConverters.asJava(values));
    }

    public static <T> Stream<T> stream(scala.collection.Seq<T> values) {
        return list(values).stream();
    }

    public static <T> scala.collection.immutable.Seq<T> none() {
        return seq(List.of());
    }

    public static <T> scala.collection.immutable.Seq<T> seq(List<? extends T> values) {
        return CollectionConverters.<T>asScala(new ArrayList<T>(values)).toList();
    }

    /** A function for Spark's tree transformations, which leaves a node alone by returning it. */
    public static <T> scala.PartialFunction<T, T> everywhere(UnaryOperator<T> change) {
        return scala.PartialFunction.fromFunction(change::apply);
    }

    public static <K, V> Map<K, V> map(scala.collection.Map<K, V> entries) {
        return CollectionConverters.asJava(entries);
    }

    public static <T> Optional<T> optional(scala.Option<T> value) {
        return OptionConverters.toJava(value);
    }
}
