package dev.lagoa.files.cells;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.files.csv.SeparatorIndex;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ByteWordsTest {
    /** Mostly digits, among the bytes that a carry or a borrow could turn into a digit or a stop. */
    @Provide
    Arbitrary<String> cells() {
        Arbitrary<String> digits = Arbitraries.strings().numeric().ofMaxLength(10);
        Arbitrary<String> other = Arbitraries.strings()
                .withChars("--/:;<\t\n\u000B\r\0\u00B0\u00BB\u008A\u00FF")
                .ofMaxLength(1);
        return digits.flatMap(start -> other.flatMap(middle -> digits.map(end -> start + middle + end)));
    }

    @Property(seed = "1", tries = 5000)
    void integersAreReadAsJavaReadsThem(@ForAll("cells") String text, @ForAll @IntRange(min = 1, max = 8) int length) {
        String padded = text + "12345678";
        String cell = padded.substring(0, length);

        assertThat(ByteWords.integer(ByteWords.at(padded.getBytes(ISO_8859_1), 0), length))
                .isEqualTo(cell.matches("-?(0|[1-9][0-9]*)") ? Long.parseLong(cell) : ByteWords.NOT_AN_INTEGER);
    }

    @Property(seed = "2", tries = 200)
    void cellsEndAtEachDelimiterAndLineEnd(@ForAll @Size(max = 30) List<@From("cells") String> cells) {
        String text = String.join("", cells) + "\n";
        byte[] bytes = Arrays.copyOf(text.getBytes(ISO_8859_1), text.length() + SeparatorIndex.BLOCK - 1);
        SeparatorIndex ends = new SeparatorIndex((byte) ';');
        ends.find(bytes, text.length() - 1);

        for (int from = 0; from < text.length(); from += 1 + from % 97) {
            ends.moveTo(from);
            for (int at = from; at < text.length(); at++) {
                if (";\n\r".indexOf(text.charAt(at)) >= 0) {
                    assertThat(ends.next()).isEqualTo(at);
                }
            }
        }
    }
}
