package dev.lagoa.powerbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeasureChecksTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SUM(Sales[AMOUNT]) -- [gone] isn't read",
                "VAR x = [Base] /* 'ghost'[a] */ RETURN [Base] * x",
                "SUMX(ADDCOLUMNS(sales, \"@net\", sales[amount] * 1.5e-2), [@net])",
                "IF(NOT [Base] IN {1, 2}, \"a \"\" [b] (\", BLANK())",
                "CALCULATE(STDEV.S('d''água'[a]]b]), DATEADD(sales[amount], -1, YEAR))",
                "MAXX(GENERATESERIES(1, 3), [Value])"
            })
    void validDaxIsAcceptedWithNoAdvice(String dax) {
        MeasureChecks.run(model(dax));
        assertThat(Advice.on(model(dax))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SUM(sales[amont])       | Did you mean 'amount'
            COUNTROWS(sale)         | Did you mean 'sales'
            [Bases] * 2             | Did you mean 'Base'
            SUM(sales[amount]       | lacks a closing )
            SUM(sales[amount)       | never closed
            DIVIDE([Base]; 2)       | commas
            IF([Base] > 1, “a”)     | not DAX
            // nothing              | no DAX
            [Tested] + 1            | depends on itself
            """)
    void aBrokenMeasureIsRefused(String dax, String message) {
        assertThatThrownBy(() -> MeasureChecks.run(model(dax)))
                .hasMessageContainingAll("lagoa.yaml:9: measure 'Tested'", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 / [Base]                                           | Use DIVIDE
            SUM([amount])                                        | without its table
            sales[Base] + 1                                      | Leave the table out
            [Base]                                               | only repeats
            countrows( SALES )                                   | same expression as 'Base'
            IFERROR([Base], 0)                                   | IFERROR
            CALCULATE([Base], FILTER(sales, sales[amount] > 1))  | whole table
            """)
    void aDoubtfulMeasureGetsAdvice(String dax, String message) {
        assertThat(Advice.on(model(dax))).singleElement().asString().contains(message);
    }

    private static SemanticModel model(String dax) {
        return Models.of(
                Models.table("sales", "amount")
                        .withMeasures(
                                List.of(Models.measure("Base", "COUNTROWS(sales)"), Models.measure("Tested", dax))),
                Models.table("d'água", "a]b"));
    }
}
