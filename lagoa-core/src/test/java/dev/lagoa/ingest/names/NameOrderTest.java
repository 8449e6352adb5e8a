package dev.lagoa.ingest.names;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NameOrderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "c.csv < c (1).csv < c (2).csv < c (10).csv",
                "c_2.csv < c_2_v2.csv < c_10.csv",
                "c_2023-12-31.csv < c_2024-1-2.csv < c_2024-01-02_10-30.csv < c_2024-01-10.csv.gz",
                "c_31-12-2023.csv < c_02-01-2024.csv < c_01-02-2024.csv",
                "c_01-02-2024.csv < c_01-31-2024.csv < c_02-01-2024.csv",
                "c31122023.csv < c01012024.csv < c200120241030.csv < c200120241100.csv",
                "c_20231231235959.csv < c_20240101.csv < c_20240101000001.csv",
                "c 31.12.23.csv < c 01.01.24.csv < c 02.01.24.csv",
                "c_311223.csv < c_010124.csv",
                "c_231231.csv < c_240101.csv",
                "c_12-2023.csv < c_01-2024.csv",
                "c_122023.csv < c_012024.csv",
                "c_202312.csv < c_202401.csv",
                "Vendas Dezembro 2023.xlsx < Vendas Março 2024.xlsx < Vendas Abril 2024.xlsx",
                "v_dez23.csv < v_jan24.csv < v_fev24.csv",
                "v 30 de abril de 2024.csv < v May 2, 2024.csv < v_03jun2024.csv",
                "Vendas Janeiro.csv < Vendas Fevereiro.csv < Vendas Abril.csv",
                "c_31-01.csv < c_01-02.csv",
                "c_3101.csv < c_0102.csv",
                "c_0131.csv < c_0201.csv",
                "c_31-1-24.csv < c_1-2-24.csv",
                "c_10-01-24.csv < c_09-03-24.csv",
                "c_semana_52_2023.csv < c_semana_01_2024.csv",
                "c_4T2023.csv < c_1T2024.csv",
                "c_4T23.csv < c_1T24.csv",
                "c_12-2023.csv < c_01-2024.csv < c_2024-02.csv",
                "2023/12/31.csv < 2024/01/01.csv",
                "2023/dezembro.csv < 2024/janeiro.csv",
                "31-12-2023/dados.csv < 01-01-2024/dados.csv",
                "ano=2023/mes=12/x.csv < ano=2024/mes=1/x.csv",
                "z/archive/2024/c_1.csv < a/c_2.csv",
                "loja_9_2024-01-01.csv < loja_1_2024-01-02.csv < base_03-01-2024.csv",
                "lote_1899.csv < lote_2000.csv < lote_99999.csv < lote_100101.csv"
            })
    void namesGiveTheOrder(String oldestFirst) {
        List<String> names = List.of(oldestFirst.split(" < "));
        NameOrder order = new NameOrder(names, "");
        assertThat(names.stream().map(name -> order.placeOf(name).series()).distinct())
                .hasSize(1);
        assertThat(names.stream().map(name -> order.placeOf(name).rank()))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "north.csv, south.csv",
        "base_2024.csv, delta_1.csv",
        "atual.csv, c_2024-01-01.csv",
        "dezembro.csv, janeiro.csv"
    })
    void someNamesGiveNone(String one, String other) {
        NameOrder order = new NameOrder(List.of(one, other), "");
        assertThat(order.placeOf(one).series())
                .isNotEqualTo(order.placeOf(other).series());
    }

    @Test
    void monthsWithNoYearHaveNoOrderAcrossANewYear() {
        NameOrder order = new NameOrder(List.of("jul.csv", "ago.csv", "out.csv", "dez.csv", "jan.csv"), "");
        assertThat(order.placeOf("jul.csv").series())
                .isEqualTo(order.placeOf("dez.csv").series())
                .isNotEqualTo(order.placeOf("jan.csv").series());
    }

    @Test
    void theMonthComesFirstOnlyIfASettingOrANameSaysSo() {
        List<String> names = List.of("01-02-2024.csv", "02-01-2024.csv");
        NameOrder dayFirst = new NameOrder(names, "");
        assertThat(new NameOrder(names, "mdy").agreesWith(dayFirst)).isFalse();
        assertThat(new NameOrder(List.of(names.get(0), names.get(1), "02-13-2024.csv"), "").agreesWith(dayFirst))
                .isFalse();
        assertThat(new NameOrder(List.of(names.get(0), names.get(1), "13-02-2024.csv"), "").agreesWith(dayFirst))
                .isTrue();
    }
}
