package dev.lagoa.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Scala's collections as Java's, and back. */
public final class Scala {
    private Scala() {}

    public static <T> List<T> list(scala.collection.Seq<T> values) {
        return new ArrayList<>(CollectionConverters.asJava(values));
    }

    public static <T> scala.collection.immutable.Seq<T> seq(List<? extends T> values) {
        return CollectionConverters.<T>asScala(new ArrayList<T>(values)).toList();
    }

    public static <T> Optional<T> optional(scala.Option<T> value) {
        return OptionConverters.toJava(value);
    }
}
