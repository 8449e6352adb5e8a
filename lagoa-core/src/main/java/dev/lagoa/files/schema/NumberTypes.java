package dev.lagoa.files.schema;

import dev.lagoa.files.cells.NumberParser;
import dev.lagoa.files.survey.NumberTally;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/** The type that holds every digit of a column's numbers, with room to grow. */
final class NumberTypes {
    private static final int WIDE_DIGITS = 38;
    private static final int INT_DIGITS = 9;

    /** More places than this, in varying number, come from floating-point arithmetic. */
    private static final int FIXED_POINT_PLACES = 10;

    private NumberTypes() {}

    /** The stored type if it still fits, else the usual one that does; empty if none does. */
    static Optional<DataType> of(NumberTally numbers, @Nullable DataType stored) {
        if (stored != null && fits(numbers, stored)) {
            return Optional.of(stored);
        }
        int scale = numbers.maxScale;
        int whole = numbers.maxWholeDigits;
        boolean floating = scale > FIXED_POINT_PLACES && (numbers.exponent || numbers.minScale < scale);
        Optional<DataType> asDouble =
                fits(numbers, DataTypes.DoubleType) ? Optional.of(DataTypes.DoubleType) : Optional.empty();
        if (numbers.infinite || (floating && asDouble.isPresent())) {
            return asDouble;
        }
        int least = NumberParser.LONG_DIGITS;
        if (stored instanceof DecimalType decimal) {
            scale = Math.max(scale, decimal.scale());
            least = Math.max(least, decimal.precision());
        }
        if (scale == 0 && whole <= NumberParser.LONG_DIGITS) {
            return Optional.of(DataTypes.LongType);
        }
        if (whole + scale <= WIDE_DIGITS && !(numbers.exponent && whole > NumberParser.LONG_DIGITS)) {
            return Optional.of(DataTypes.createDecimalType(whole + scale <= least ? least : WIDE_DIGITS, scale));
        }
        return asDouble;
    }

    private static boolean fits(NumberTally numbers, DataType type) {
        int whole = numbers.maxWholeDigits;
        if (type instanceof DoubleType) {
            return numbers.fitDouble;
        }
        if (numbers.infinite) {
            return false;
        }
        if (type instanceof DecimalType decimal) {
            return numbers.maxScale <= decimal.scale() && whole <= decimal.precision() - decimal.scale();
        }
        return numbers.maxScale == 0
                && ((type instanceof LongType && whole <= NumberParser.LONG_DIGITS)
                        || (type instanceof IntegerType && whole <= INT_DIGITS));
    }
}
