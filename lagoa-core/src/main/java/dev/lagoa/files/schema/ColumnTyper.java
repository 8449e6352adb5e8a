package dev.lagoa.files.schema;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.DecimalMark;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.cells.CellSample;
import dev.lagoa.files.survey.ColumnProfile;
import dev.lagoa.files.survey.NumberTally;
import dev.lagoa.files.survey.Tally;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Gives one column its type, from its values in every file, the type that it is stored with, and the user's word. */
final class ColumnTyper {
    private static final Pattern CODE_NAME =
            Pattern.compile("(^|[^a-z])(cep|cpf|cnpj|zip|zipcode|ean|gtin|telefone|fone|celular|phone)($|[^a-z])");
    private static final Pattern DATE_NAME =
            Pattern.compile("(^|[^a-z])(date|dt|vencimento)($|[^a-z])|^data($|[^a-z])|[^a-z]at$");

    /** Under a name such as CEP, digits are a code from this length; under any name, from a CNPJ's, if all are alike. */
    private static final int NAMED_CODE_DIGITS = 5;

    private static final int CODE_DIGITS = 14;

    private final String header;
    private final List<FileColumn> parts;
    private final NotationResolver conventions;
    private final @Nullable DataType stored;
    private final @Nullable DataType declared;
    private final List<String> notes;
    private final Tally dates = new Tally();
    private final Tally booleans = new Tally();
    private long values;
    private boolean timed;

    ColumnTyper(
            String header,
            List<FileColumn> parts,
            ReadOptions options,
            Notation notation,
            @Nullable DataType stored,
            @Nullable DataType declared,
            List<String> notes) {
        this.header = header;
        this.parts = parts;
        this.conventions = new NotationResolver(options, header, notation);
        this.stored = stored;
        this.declared = declared == null && options.allText() ? DataTypes.StringType : declared;
        this.notes = notes;
        for (FileColumn part : parts) {
            ColumnProfile profile = part.profile();
            values += profile.values;
            timed |= profile.timed;
            merge(dates, ColumnProfile.best(profile.dates));
            merge(booleans, profile.booleans);
        }
    }

    private static void merge(Tally whole, Tally part) {
        whole.count += part.count;
        whole.misfit = whole.misfit != null ? whole.misfit : part.misfit;
    }

    DataType type() {
        DataType type = declared != null ? declared : inferred();
        if (stored != null && !stored.equals(type)) {
            notes.add(
                    "column '%s' changes from %s to %s".formatted(header, stored.simpleString(), type.simpleString()));
        }
        for (FileColumn part : parts) {
            CellSample error = part.profile().sheetError;
            if (error != null && !(type instanceof StringType)) {
                notes.add("%s: spreadsheet errors in column '%s', such as this %s, are read as null"
                        .formatted(error.place(), header, error.text()));
            }
        }
        return type;
    }

    ColumnReading reading(FileColumn part, DataType type) {
        ColumnProfile profile = part.profile();
        boolean numeric = type instanceof NumericType;
        return new ColumnReading(
                part.index(),
                numeric ? conventions.mark(part) : null,
                type instanceof DateType || type instanceof TimestampType ? conventions.order(part) : null,
                numeric ? ColumnProfile.best(profile.numbers).unit : "",
                declared != null,
                declared == null && values == 0,
                profile.sheetError != null);
    }

    private DataType inferred() {
        if (values == 0) {
            return stored != null && canRead(stored) ? stored : DataTypes.StringType;
        }
        boolean allNumbers = parts.stream()
                .allMatch(part -> ColumnProfile.best(part.profile().numbers).takesAll());
        if (stored instanceof StringType) {
            boolean quantities = allNumbers && isQuantity(mergeNumbers(false));
            if (quantities || dates.takesAll()) {
                notes.add(
                        "column '%s' stays text, as it is stored, though it now holds only %s; set `types` to change it"
                                .formatted(header, quantities ? "numbers" : "dates"));
            }
            return stored;
        }
        boolean quantities = isQuantity(mergeNumbers(false)) && allNumbers;
        Optional<DataType> type = quantities ? NumberTypes.of(mergeNumbers(true), stored) : Optional.empty();
        if (dates.takesAll()) {
            type = Optional.of(timed || stored instanceof TimestampType ? DataTypes.TimestampType : DataTypes.DateType);
        } else if (booleans.takesAll()) {
            type = Optional.of(DataTypes.BooleanType);
        }
        if (stored != null && (type.isEmpty() || !family(type.get()).equals(family(stored)))) {
            throw storedTypeBroken(stored, mergeNumbers(false));
        }
        if (type.isEmpty()) {
            noteNearMiss(mergeNumbers(false));
        } else if (quantities) {
            noteSerialDates(mergeNumbers(false));
        }
        return type.orElse(DataTypes.StringType);
    }

    /** A doubt over the mark stops the load only once the column is known to be numbers. */
    private NumberTally mergeNumbers(boolean settled) {
        NumberTally all = new NumberTally();
        for (FileColumn part : parts) {
            ColumnProfile profile = part.profile();
            DecimalMark mark = settled ? conventions.mark(part) : null;
            all.merge(
                    mark == null
                            ? ColumnProfile.best(profile.numbers)
                            : profile.numbers.get(profile.marks.indexOf(mark)));
        }
        return all;
    }

    private boolean isQuantity(NumberTally all) {
        if (all.code != null) {
            return false;
        }
        if (!all.onlyDigits || stored instanceof NumericType) {
            return true;
        }
        boolean named = all.minWholeDigits >= NAMED_CODE_DIGITS
                && CODE_NAME.matcher(words()).find();
        return !named && !(all.minWholeDigits >= CODE_DIGITS && all.minWholeDigits == all.maxWholeDigits);
    }

    private String words() {
        return StringUtils.stripAccents(header)
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT);
    }

    private static String family(DataType type) {
        if (type instanceof NumericType) {
            return "a number";
        }
        if (type instanceof DateType || type instanceof TimestampType) {
            return "a date";
        }
        return type instanceof BooleanType ? "true or false" : type.simpleString();
    }

    private LagoaException storedTypeBroken(DataType type, NumberTally all) {
        CellSample bad = booleans.misfit;
        if (type instanceof NumericType) {
            bad = all.misfit != null ? all.misfit : all.code;
        } else if (!(type instanceof BooleanType)) {
            bad = dates.misfit;
        }
        String problem = bad == null
                ? parts.get(0).survey().file().name() + ": not every value is " + family(type)
                : "%s: '%s' is not %s like the others".formatted(bad.place(), bad.text(), family(type));
        return new LagoaException(
                "COLUMN_TYPE_CHANGED",
                "%s, but column '%s' is stored as %s. Mend the value, list it under `nulls`, or give the column a new type under `types`."
                        .formatted(problem, header, type.simpleString()));
    }

    /** Says which cell made text of a column that is nearly all numbers or dates. */
    private void noteNearMiss(NumberTally all) {
        Tally nearest = all.count >= dates.count ? all : dates;
        if (nearest.count * 2 >= values && nearest.misfit != null && all.code == null) {
            notes.add("%s: column '%s' is read as text, since '%s' is not %s like the others"
                    .formatted(
                            nearest.misfit.place(),
                            header,
                            nearest.misfit.text(),
                            all.count >= dates.count ? "a number" : "a date"));
        }
    }

    /** Days since 1900 have five digits from 1927 to 2173. */
    private void noteSerialDates(NumberTally all) {
        if (stored == null
                && all.minWholeDigits == 5
                && all.maxWholeDigits == 5
                && DATE_NAME.matcher(words()).find()) {
            notes.add("column '%s' is read as numbers; if they are a spreadsheet's dates, make it a date under `types`"
                    .formatted(header));
        }
    }

    private static boolean canRead(DataType type) {
        return type instanceof StringType
                || type instanceof LongType
                || type instanceof IntegerType
                || type instanceof DecimalType
                || type instanceof DoubleType
                || type instanceof DateType
                || type instanceof TimestampType
                || type instanceof BooleanType;
    }
}
