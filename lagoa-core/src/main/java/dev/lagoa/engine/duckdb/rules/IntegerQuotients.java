package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.math.BigInteger;
import java.util.List;

/** SQL for an integer, moved left by some places and divided by another, rounded half away from zero. */
final class IntegerQuotients {
    /** The most digits of a divisor in 64 bits, which leaves room for a few times its value. */
    static final int DIVISOR_DIGITS = 17;

    private static final int LONG_DIGITS = 18;
    private static final int LONGEST_DIRECT_SHIFT = 5;
    /** A division of doubles gives this many digits with an error below one. */
    private static final int STEP = 15;

    private IntegerQuotients() {}

    /** The most digits of a dividend for {@link #narrow}. */
    static int dividendDigits(int shift) {
        return shift <= LONGEST_DIRECT_SHIFT ? LONG_DIGITS - shift : LONG_DIGITS;
    }

    /** Of two BIGINTs, with no division in 128 bits, which is slow in DuckDB. */
    static String narrow(String dividend, int shift, String divisor) {
        if (shift <= LONGEST_DIRECT_SHIFT) {
            return direct(dividend, shift, divisor, "BIGINT");
        }
        String whole = "CAST(abs(dividend) // size AS HUGEINT) * " + power(shift);
        String size = DuckSql.let("size", "abs(divisor)", whole + " + " + fraction("abs(dividend) % size", shift));
        return of(dividend, divisor, "sign(dividend) * sign(divisor) * " + size);
    }

    /** Of two HUGEINTs. */
    static String wide(String dividend, int shift, String divisor) {
        return direct(dividend, shift, divisor, "HUGEINT");
    }

    static BigInteger power(int exponent) {
        return BigInteger.TEN.pow(exponent);
    }

    private static String direct(String dividend, int shift, String divisor, String type) {
        String twice = "dividend * CAST(%s AS %s)".formatted(power(shift).shiftLeft(1), type);
        return of(dividend, divisor, "(" + twice + " + sign(dividend) * abs(divisor)) // (2 * divisor)");
    }

    /**
     * Long division. Doubles guess the next digits, and integers give the exact rest, so the next step mends a guess that
     * is one off. The rest may be negative, but stays smaller than the divisor.
     */
    private static String fraction(String rest, int places) {
        if (places == 0) {
            // The two divisors that are added and taken away make the cut go down for a negative rest too.
            return "((2 * " + rest + " + 5 * size) // (2 * size) - 2)";
        }
        int step = Math.min(places, STEP);
        String before = "rest" + places;
        String guess = "guess" + places;
        String after = "CAST(CAST(%s AS HUGEINT) * %s - %s * size AS BIGINT)".formatted(before, power(step), guess);
        String digits = guess + " * " + power(places - step) + " + " + fraction(after, places - step);
        String guessed = "CAST(CAST(%s * 1e%s / size AS BIGINT) AS HUGEINT)".formatted(before, step);
        return DuckSql.let(before, rest, DuckSql.let(guess, guessed, digits));
    }

    private static String of(String dividend, String divisor, String body) {
        return DuckSql.let(List.of("dividend", "divisor"), List.of(dividend, divisor), body);
    }
}
