package dev.lagoa.error;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ftp://ana:p@ss@host/a.csv is absent   | ftp://ana:***@host/a.csv is absent
            jdbc:x://h:5432/d?user=a&Password=p&b | jdbc:x://h:5432/d?user=a&Password=***&b
            https://h/a.csv?sv=1&sig=abc          | https://h/a.csv?sv=1&sig=***
            abfss://box@host:443/a@b.csv          | abfss://box@host:443/a@b.csv
            """)
    void aMessageShowsNoPassword(String message, String shown) {
        assertThat(new LagoaException("ERROR", Message.verbatim(message), null)).hasMessage(shown);
    }
}
