package dev.lagoa.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Comparators;
import dev.lagoa.lakehouse.MergeOrder;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders files by the dates and numbers in their names. All that are dated form one series. The others have an order
 * only among those that start with the same letters. A folder counts only where the name holds no year.
 */
final class NameOrder {
    private static final String DATED = "dated";

    /** With no year, months further apart than this may lie on either side of a new year. */
    private static final int HALF_A_YEAR = 6 * 31;

    private record Position(String series, List<BigInteger> numbers) {}

    private static final Comparator<Position> ORDER = Comparator.comparing(Position::series)
            .thenComparing(Position::numbers, Comparators.lexicographical(Comparator.<BigInteger>naturalOrder()));

    private final boolean monthFirst;
    private final Map<String, FileName> names = new HashMap<>();
    private final Map<String, Position> positions = new HashMap<>();
    private final Map<String, MergeOrder.Place> places = new HashMap<>();

    NameOrder(Collection<String> files, boolean monthFirst) {
        this.monthFirst = monthFirst;
        files.forEach(file -> names.put(file, FileName.of(file)));
        placeByWholeDates(List.copyOf(names.keySet()), FileName::stem);
        names.keySet().stream()
                .filter(file -> !positions.containsKey(file))
                .collect(groupingBy(file -> nameOf(file).series()))
                .forEach(this::placeSeries);
        List<Position> sorted =
                positions.values().stream().distinct().sorted(ORDER).toList();
        Map<String, Integer> series = new HashMap<>();
        positions.forEach((file, position) -> places.put(
                file,
                new MergeOrder.Place(
                        file,
                        series.computeIfAbsent(position.series(), unused -> series.size()),
                        Collections.binarySearch(sorted, position, ORDER))));
    }

    MergeOrder.Place placeOf(String file) {
        return requireNonNull(places.get(file));
    }

    boolean isDated(String file) {
        return requireNonNull(positions.get(file)).series().startsWith(DATED);
    }

    /** Whether the files of an order of fewer files stand the same way round here. */
    boolean agreesWith(NameOrder fewer) {
        Comparator<String> here = Comparator.comparingInt(file -> placeOf(file).rank());
        return fewer.places.keySet().stream()
                .sorted(Comparator.<String>comparingInt(
                                file -> fewer.placeOf(file).rank())
                        .thenComparing(here))
                .collect(groupingBy(file ->
                        List.of(fewer.placeOf(file).series(), placeOf(file).series())))
                .values()
                .stream()
                .allMatch(files -> Comparators.isInOrder(files, here));
    }

    private void placeSeries(String series, List<String> files) {
        List<String> numbered =
                files.stream().filter(file -> nameOf(file).isNumbered()).toList();
        Function<FileName, String> path = name -> name.folder() + name.stem();
        boolean datedFolders = files.stream()
                .allMatch(file -> wholeDateIn(path.apply(nameOf(file))).isPresent());
        if (!placeAll(numbered, FileName::stem, DateShape.WITH_YEAR)) {
            if (datedFolders) {
                placeByWholeDates(files, path);
            } else if (!placeAll(files, path, DateShape.WITH_YEAR.subList(0, 1))) {
                placeAll(numbered, FileName::stem, DateShape.WITHOUT_YEAR);
            }
        }
        List<String> rest =
                files.stream().filter(file -> !positions.containsKey(file)).toList();
        // A folder that only some of them were moved to says nothing of their age.
        boolean byFolders = rest.stream()
                        .map(file -> FileName.numbersIn(nameOf(file).folder()).size())
                        .distinct()
                        .count()
                == 1;
        rest.forEach(file -> positions.put(
                file,
                new Position(
                        "numbered " + series,
                        FileName.numbersIn((byFolders ? nameOf(file).folder() : "")
                                + nameOf(file).stem()))));
    }

    private void placeByWholeDates(List<String> files, Function<FileName, String> text) {
        files.stream()
                .collect(groupingBy(file -> wholeDateIn(text.apply(nameOf(file)))))
                .forEach((shape, alike) -> shape.ifPresent(found -> placeAll(alike, text, List.of(found))));
    }

    private static Optional<DateShape> wholeDateIn(String text) {
        return DateShape.CERTAIN.stream()
                .filter(shape -> shape.startIn(text).isPresent())
                .min(Comparator.comparing(shape -> shape.startIn(text).orElseThrow()));
    }

    /** Places the files by the first shape that they all have, and says whether there is one. */
    private boolean placeAll(List<String> files, Function<FileName, String> text, List<DateShape> shapes) {
        List<String> texts = files.stream().map(this::nameOf).map(text).toList();
        Optional<List<DateShape.Found>> found = shapes.stream()
                .flatMap(shape -> shape.readAll(texts, monthFirst).stream())
                .findFirst()
                .filter(dates -> !dates.isEmpty());
        found.ifPresent(dates -> {
            int afterGap = afterLongestGap(dates);
            for (int i = 0; i < files.size(); i++) {
                DateShape.Found date = dates.get(i);
                positions.put(
                        files.get(i),
                        new Position(
                                date.year() > 0 ? DATED : DATED + " with no year " + (date.days() >= afterGap),
                                Stream.concat(
                                                IntStream.of(date.year(), date.month(), date.day())
                                                        .mapToObj(BigInteger::valueOf),
                                                date.numbers().stream())
                                        .toList()));
            }
        });
        return found.isPresent();
    }

    private static int afterLongestGap(List<DateShape.Found> dates) {
        int[] days = dates.stream().mapToInt(DateShape.Found::days).sorted().toArray();
        return IntStream.range(1, days.length)
                .filter(i -> days[i] - days[i - 1] > HALF_A_YEAR)
                .map(i -> days[i])
                .findFirst()
                .orElse(0);
    }

    private FileName nameOf(String file) {
        return requireNonNull(names.get(file));
    }
}
