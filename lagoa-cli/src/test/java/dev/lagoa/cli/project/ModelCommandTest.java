package dev.lagoa.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelCommandTest {
    private static final String OTHER_TABLE =
            "table vendas\n\tcolumn Data\n\t\tdataType: dateTime\n\tcolumn Ano\n\t\tsummarizeBy: sum\n";

    /** Lines marked + are the ones that must appear, and lines marked - the ones that they replace. */
    private static final String CALENDAR = """
             /// Minha tabela.
             table 'd Calendário'
             \tlineageTag: 1
            +\tdataCategory: Time

             \tmeasure Dias =
             \t\t\tVAR summarizeBy = 1

             \t\t\tRETURN summarizeBy
             \t\tdisplayFolder: Minhas

             \tcolumn Data
             \t\tdataType: dateTime
            -\t\tformatString: General Date
            +\t\tformatString: Short Date
             \t\tsummarizeBy: none
            +\t\tisKey
            +\t\tdisplayFolder: Dia

             \t\tannotation SummarizationSetBy = Automatic

             \tcolumn 'Nº do mês'
            -\t\tsummarizeBy: sum
            +\t\tsummarizeBy: none
             \t\tsourceColumn: MesNum
            +\t\tdisplayFolder: Meses

             \tcolumn MesNome
             \t\tsummarizeBy: none
            +\t\tdisplayFolder: Meses
            +\t\tsortByColumn: 'Nº do mês'

             \tcolumn DiaSemanaNome
             \t\tsummarizeBy: none
            +\t\tdisplayFolder: Dia

             \tcolumn Safra = YEAR([Data])
            +\t\tsummarizeBy: none

             \tcolumn E_Feriado
             \t\tdataType: int64
            +\t\tsummarizeBy: none
            +\t\tdisplayFolder: Dias Úteis / Feriados
            """;

    @TempDir
    Path folder;

    private Path tables;

    @BeforeEach
    void writeModel() throws IOException {
        tables = Files.createDirectories(folder.resolve("Vendas.SemanticModel/definition/tables"));
        Files.writeString(tables.resolveSibling("model.tmdl"), "model Model");
        Files.writeString(tables.resolve("vendas.tmdl"), OTHER_TABLE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheCalendarsPropertiesChange(boolean windowsStyle) throws IOException {
        UnaryOperator<String> style =
                text -> windowsStyle ? "\uFEFF" + text.replace("\t", "    ").replace("\n", "\r\n") : text;
        Path file = Files.writeString(tables.resolve("calendar.tmdl"), style.apply(without("+")));

        assertThat(Cli.run("model", "apply", folder, "--dry-run").out()).contains("sortByColumn");
        assertThat(Files.readString(file)).isEqualTo(style.apply(without("+")));

        assertThat(Cli.run("model", "apply", folder).err()).contains("Set 12 properties of table d Calendário");
        assertThat(Files.readString(file)).isEqualTo(style.apply(without("-")));
        assertThat(tables.resolve("vendas.tmdl")).hasContent(OTHER_TABLE);
        assertThat(Cli.run("model", "apply", tables.getParent()).err()).contains("already configured");
    }

    @Test
    void aFolderWithNoCalendarIsRefused() {
        assertThat(Cli.run("model", "apply", folder)).satisfies(run -> {
            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.err()).contains("No table has the calendar's columns", "vendas");
        });
        assertThat(Cli.run("model", "apply", folder, "--table", "venda").err()).contains("Did you mean 'vendas'");
        assertThat(Cli.run("model", "apply", tables).err()).contains("holds no model.tmdl");
    }

    private static String without(String mark) {
        return CALENDAR.lines()
                .filter(line -> !line.startsWith(mark))
                .map(line -> line.isEmpty() ? "\n" : line.substring(1) + "\n")
                .collect(Collectors.joining());
    }
}
