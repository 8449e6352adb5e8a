package dev.lagoa.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "BEGIN END",
                "begin SELECT 1; SELECT ';'; end",
                "BEGIN SELECT begin, end FROM t; SELECT CASE WHEN a THEN begin ELSE begin END AS end FROM t; END",
                "BEGIN inner: BEGIN SELECT 1; END inner; IF a THEN BEGIN SELECT 1; END; ELSE BEGIN END; END IF; END",
                "BEGIN DECLARE EXIT HANDLER FOR SQLSTATE '22012' BEGIN SELECT 1; END; SELECT 1 / 0; END",
                "BEGIN l: LOOP BEGIN LEAVE l; END; END LOOP l; REPEAT BEGIN END; UNTIL true END REPEAT; END",
                "BEGIN CASE WHEN a THEN BEGIN END; END CASE; WHILE CASE WHEN a THEN b END DO BEGIN END; END WHILE; END",
                "SELECT begin FROM t",
                "BEGIN TRANSACTION",
                "BEGIN"
            })
    void aBlockIsOneStatement(String statement) {
        assertThat(SqlScript.split("SELECT 0;\n" + statement + "; SELECT 2"))
                .containsExactly(
                        new SqlScript.Part("SELECT 0", 1),
                        new SqlScript.Part(statement, 2),
                        new SqlScript.Part("SELECT 2", 2));
        assertThat(SqlScript.isComplete(statement + ";")).isTrue();
    }

    @Test
    void aBlockIsUnfinishedUntilItsEnd() {
        assertThat(SqlScript.isComplete("BEGIN IF a THEN SELECT 1; END IF;")).isFalse();
    }
}
