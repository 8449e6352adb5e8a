package dev.lagoa.powerbi.tmdl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.powerbi.ColumnType;
import dev.lagoa.powerbi.ModelColumn;
import dev.lagoa.powerbi.ModelTable;
import dev.lagoa.powerbi.Models;
import dev.lagoa.powerbi.SemanticModel;
import java.util.List;
import org.junit.jupiter.api.Test;

class TmdlTextTest {
    @Test
    void usersTextCannotLeaveItsPlace() {
        String hostile = "a'b\"\ntable evil\r\n\tcolumn x = ```";
        ModelColumn column = ModelColumn.of(hostile, hostile, ColumnType.TEXT)
                .with(ModelColumn.Property.DESCRIPTION, hostile)
                .with(ModelColumn.Property.FOLDER, hostile);
        SemanticModel model = Models.of(
                ModelTable.of("t", List.of(column)).withMeasures(List.of(Models.measure("m", "\"\ntable evil\n\""))));

        List<TmdlNode> tables = TmdlParser.parse(TmdlWriter.files(model)).stream()
                .filter(node -> node.is("table"))
                .toList();

        assertThat(tables)
                .singleElement()
                .satisfies(table -> assertThat(table.children())
                        .extracting(TmdlNode::keyword)
                        .containsExactly("lineageTag", "measure", "column", "partition"));
        assertThat(tables.get(0).all("column").get(0).name()).isEqualTo("a'b\" table evil column x = ```");
    }

    @Test
    void powerQueryTextEscapesQuotesAndEscapes() {
        assertThat(TmdlText.mText("C:\\a \"b\" #(tab)\n")).isEqualTo("\"C:\\a \"\"b\"\" #(#)(tab)#(000A)\"");
    }

    @Test
    void aNameCannotLeaveItsFolder() {
        assertThat(TmdlText.fileName("../a:b\\c.")).isEqualTo("_._a_b_c_");
    }
}
