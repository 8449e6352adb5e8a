package dev.lagoa.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    @Test
    void theProjectBuildsAsItIsWritten() throws IOException {
        write("dados/vendas_jan_2024.csv", "Data da Venda;cliente_id;valor\n31/01/2024;1;1,50\n30/01/2024;1;2,00\n");
        write("dados/vendas_fev_2024.csv", "Data da Venda;cliente_id;valor\n01/02/2024;2;3\n");
        write("dados/Clientes #1 [d'Ávila].csv", "id,nome\n1,Ana\n2,Bia\n");
        write("calendario.jsonl", "{\"evento\":\"x\"}");
        write("duvida.csv", "k;v\na;1.234\n");
        write("leia.txt", "Estes dados\nvieram da loja\n");
        write("~$aberto.xlsx", "lock");

        Cli init = Cli.run("init", folder, "--format", "csv");
        assertThat(init.out()).isEqualTo("""
                table,path,rows
                calendario_2,calendario.jsonl,1
                clientes_1_d_avila,dados/Clientes #1 [d'Ávila].csv,2
                vendas,dados/vendas_*.csv,3
                """);
        assertThat(init.err()).contains("duvida.csv, line 2", "leia.txt");
        assertThat(Files.readString(folder.resolve("lagoa.yaml")))
                .contains("vendas.cliente_id -> clientes_1_d_avila.id", "vendas.Data_da_Venda -> calendario.Data");

        Cli build = Cli.run("build", folder);
        assertThat(build.exitCode()).as(build.err()).isZero();
        assertThat(folder.resolve("lakehouse/Tables").toFile().list())
                .containsExactlyInAnyOrder("calendario", "calendario_2", "clientes_1_d_avila", "vendas");
        assertThat(Cli.run("init", folder).err()).contains("lagoa.yaml exists");
    }

    @Test
    void aLocaleGoesToEverySource() throws IOException {
        write("duvida.csv", "k;v\na;1.234\n");
        assertThat(Cli.run("init", folder).exitCode()).isEqualTo(1);
        assertThat(Cli.run("init", folder, "--locale", "pt-BR").exitCode()).isZero();
        assertThat(Files.readString(folder.resolve("lagoa.yaml"))).contains("path: duvida.csv\n    locale: pt-BR");
    }

    @Test
    void aFolderWithNoDataIsRefused() {
        assertThat(Cli.run("init", folder).err()).contains("has no CSV, Excel, JSON or Parquet file");
        assertThat(folder).isEmptyDirectory();
    }
}
