package dev.lagoa.files;

import dev.lagoa.error.LagoaException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles {@code 1.234} and {@code 01/02/2024}: from the rest of the column, then the {@code locale}, then the rest of
 * the file. Each file is settled for itself, since one folder may hold the exports of two systems.
 */
record Conventions(ReadOptions options, String column, List<FileColumn> parts) {
    /** Null when no value seen needs a mark. */
    @Nullable
    DecimalMark mark(FileColumn part) {
        ColumnProfile profile = part.profile();
        if (profile.marks.size() == 1 || profile.numbers.get(0).count != profile.numbers.get(1).count) {
            return profile.marks.get(profile.numbers.indexOf(ColumnProfile.best(profile.numbers)));
        }
        Example doubt = profile.numberDoubt;
        if (doubt == null) {
            return null;
        }
        List<ColumnProfile> file = part.survey().columns();
        boolean reais =
                file.stream().anyMatch(other -> other.numbers.get(0).unit.equals(NumberText.REAL));
        boolean commas = part.survey().dialect() instanceof CsvDialect csv && csv.delimiter() == ',';
        boolean unproven = file.stream().allMatch(other -> other.provenMark() == null);
        return Stream.of(
                        agreed(likeFiles(part), ColumnProfile::provenMark),
                        options.localeDecimal(),
                        agreed(file, ColumnProfile::provenMark),
                        unproven && reais ? DecimalMark.COMMA : null,
                        unproven && commas ? DecimalMark.POINT : null)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> undecided(
                        doubt,
                        "could have a decimal mark or a thousands mark",
                        "`decimal: comma` or `decimal: point`"));
    }

    /** Null when no value seen needs an order. */
    @Nullable
    DateOrder order(FileColumn part) {
        ColumnProfile profile = part.profile();
        if (profile.orders.size() == 1 || profile.dates.get(0).count != profile.dates.get(1).count) {
            return profile.orders.get(profile.dates.indexOf(ColumnProfile.best(profile.dates)));
        }
        Example doubt = profile.dateDoubt;
        if (doubt == null) {
            return null;
        }
        List<ColumnProfile> file = part.survey().columns();
        // Countries that write a decimal comma put the day first. A decimal point says nothing.
        boolean dayFirst = agreed(file, ColumnProfile::provenMark) == DecimalMark.COMMA
                && file.stream().allMatch(other -> other.provenOrder() == null);
        return Stream.of(
                        agreed(likeFiles(part), ColumnProfile::provenOrder),
                        options.localeDateOrder(),
                        agreed(file, ColumnProfile::provenOrder),
                        dayFirst ? DateOrder.DMY : null)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> undecided(
                        doubt, "could be day first or month first", "`date_order: dmy` or `date_order: mdy`"));
    }

    /** The same column in the files that are written the same way. */
    private List<ColumnProfile> likeFiles(FileColumn part) {
        return parts.stream()
                .filter(other -> family(other).equals(family(part)))
                .map(FileColumn::profile)
                .toList();
    }

    private static Object family(FileColumn part) {
        Dialect dialect = part.survey().dialect();
        return dialect instanceof CsvDialect csv ? Byte.valueOf(csv.delimiter()) : dialect.getClass();
    }

    private static <T> @Nullable T agreed(List<ColumnProfile> columns, Function<ColumnProfile, @Nullable T> proof) {
        List<T> proven =
                columns.stream().map(proof).filter(Objects::nonNull).distinct().toList();
        return proven.size() == 1 ? proven.get(0) : null;
    }

    private LagoaException undecided(Example doubt, String readings, String setting) {
        return new LagoaException(
                "AMBIGUOUS_VALUE",
                "%s: '%s' in column '%s' %s, and nothing in the file settles it. Set `locale` (pt-BR, en-US), or %s."
                        .formatted(doubt.place(), doubt.text(), column, readings, setting));
    }
}
