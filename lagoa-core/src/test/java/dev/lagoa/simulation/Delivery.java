package dev.lagoa.simulation;

import java.math.BigDecimal;
import java.util.List;

/**
 * What one day's file holds.
 *
 * @param hasCity whether it has that column at all
 */
record Delivery(int day, List<Sale> sales, boolean hasCity) {
    /** A row. {@code changed} is the cursor, and no two rows share one. */
    record Sale(long id, BigDecimal amount, String city, long changed) {
        Sale withCity(String kept) {
            return new Sale(id, amount, kept, changed);
        }
    }

    Delivery with(List<Sale> others) {
        return new Delivery(day, List.copyOf(others), hasCity);
    }
}
