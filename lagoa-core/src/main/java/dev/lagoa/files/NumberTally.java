package dev.lagoa.files;

import org.jspecify.annotations.Nullable;

/** The size and shape of a column's numbers, read with one decimal mark. */
final class NumberTally extends Tally {
    private static final long serialVersionUID = 1;

    int minScale = Integer.MAX_VALUE;
    int maxScale;
    int minWholeDigits = Integer.MAX_VALUE;
    int maxWholeDigits;
    boolean fitDouble = true;
    boolean exponent;
    boolean infinite;

    /** Whether every value is bare digits, as a code is. */
    boolean onlyDigits = true;

    /** Near enough to tell a row of totals. */
    double sum;

    /** The currency or percent sign of the values that have one. */
    String unit = "";

    /** The first value, such as 007, that a number would not preserve. */
    @Nullable
    Example code;

    private boolean unitless;

    void add(NumberText number, Cells row, int index) {
        if (!takesUnit(number)) {
            add(false, row, index);
            return;
        }
        count++;
        int scale = Math.max(0, number.scale);
        minScale = Math.min(minScale, scale);
        maxScale = Math.max(maxScale, scale);
        minWholeDigits = Math.min(minWholeDigits, number.wholeDigits());
        maxWholeDigits = Math.max(maxWholeDigits, number.wholeDigits());
        fitDouble &= NumberTypes.fitsDouble(number);
        exponent |= number.exponent;
        onlyDigits &= !number.marked && !number.negative && !number.exponent && number.unit.isEmpty();
        sum += number.approximately();
        if (code == null && number.isCode()) {
            code = Example.of(row, index);
        }
    }

    /** Reais cannot be added to dollars, nor is it clear whether 10 among percentages is 10% or 1000%. */
    private boolean takesUnit(NumberText number) {
        if (number.unit.isEmpty()) {
            unitless |= number.digits > 0 && unit.isEmpty();
        } else if (unit.isEmpty()) {
            unit = number.unit;
        }
        return number.suits(unit) && !(unitless && number.unit.equals(NumberText.PERCENT));
    }

    /** Takes in the same column of another file. */
    void merge(NumberTally other) {
        minScale = Math.min(minScale, other.minScale);
        maxScale = Math.max(maxScale, other.maxScale);
        minWholeDigits = Math.min(minWholeDigits, other.minWholeDigits);
        maxWholeDigits = Math.max(maxWholeDigits, other.maxWholeDigits);
        fitDouble &= other.fitDouble;
        exponent |= other.exponent;
        infinite |= other.infinite;
        onlyDigits &= other.onlyDigits;
        count += other.count;
        code = code != null ? code : other.code;
        misfit = misfit != null ? misfit : other.misfit;
    }
}
