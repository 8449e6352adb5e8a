package dev.lagoa.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedTodayTest {
    /** A question mark is a {@code current_date()} that must be fixed in the text. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT current_date(), 'range(current_date())' FROM range(day(?)) /* ( */ WHERE current_date > 0",
                "SELECT * FROM IDENTIFIER('sales_' || year(?))",
                "SELECT 1 FROM t TIMESTAMP AS OF date_sub(?, 1) WHERE t.current_date > 0 UNION SELECT current_date",
                "SELECT * FROM t PIVOT (max(datediff(current_date(), d)) FOR d IN (? AS current_date))"
            })
    void theTextChangesOnlyWhereSparkComputesItEarly(String query) {
        assertThat(new FixedToday(LocalDate.of(2024, 1, 10)).in(query.replace("?", "current_date()")))
                .isEqualTo(query.replace("?", "DATE '2024-01-10'"));
    }
}
