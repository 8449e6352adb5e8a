package dev.lagoa.files.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.files.ListSink;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import java.net.URI;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LatinTextTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252", "ISO-8859-1", "US-ASCII", "IBM850"})
    void givesWhatJavasDecoderAndNormalizerDoForEveryPairOfBytes(Charset charset) {
        Cells row = new Cells(new SourceFile(URI.create("file:/t.csv"), "t.csv", 0), charset);
        LatinText latin = new LatinText();
        int taken = 0;
        for (int pair = 0; pair < 1 << 16; pair++) {
            row.clear(1);
            row.set(0, new byte[] {'e', (byte) (pair >> 8), (byte) pair}, 0, 3, Cells.TEXT);
            ListSink sink = new ListSink();
            if (latin.read(row, 0, 0, sink)) {
                assertThat(sink.values).containsExactly(row.text(0));
                taken++;
            }
        }
        assertThat(taken).isGreaterThanOrEqualTo(128 * 128);
    }
}
