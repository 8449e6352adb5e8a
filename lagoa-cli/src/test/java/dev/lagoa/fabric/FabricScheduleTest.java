package dev.lagoa.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.project.Schedule;
import dev.lagoa.util.Json;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FabricScheduleTest {
    private static final String SCHEDULES =
            "/v1/workspaces/%1$s/items/%1$s/jobs/sparkjob/schedules".formatted(StandInItems.WORKSPACE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5/15 * * * *     | 1 | "interval":15
            0 * * * *        | 1 | "interval":60
            0 */12 * * *     | 1 | "times":["00:00","12:00"]
            30 6,18 * * 0,6  | 1 | "weekdays":["Saturday","Sunday"]
            0 7 1,31 * *     | 2 | "dayOfMonth":31
            """)
    void aCronLineBecomesSchedulesThatFabricsSpecificationAccepts(String cron, int count, String expected) {
        List<ObjectNode> configurations = of(cron).configurations();

        assertThat(configurations).hasSize(count);
        assertThat(configurations.toString()).contains(expected);
        ObjectNode request = Json.object().put("enabled", true);
        request.set(
                "configuration",
                configurations
                        .get(0)
                        .put("startDateTime", "2030-01-01T00:00:00Z")
                        .put("endDateTime", "2031-01-01T00:00:00Z"));
        assertThat(new OpenApi().faults("POST", SCHEDULES, Set.of(), request)).isEmpty();
        configurations
                .get(0)
                .retain("type", "startDateTime", "endDateTime", "localTimeZoneId")
                .put("cron", cron);
        assertThat(new OpenApi().faults("POST", SCHEDULES, Set.of(), request))
                .contains("unknown property cron")
                .anyMatch(fault -> fault.contains("required"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 6 1 1,7 *      | 0 6 1 * *
            0 6 13 * FRI     | 0 6 * * FRI
            0 6 1-25 * *     | 0 6 * * *
            */7 * * * *      | */15 * * * *
            * 8-18 * * 1-5   | */15 8-18 * * 1-5
            """)
    void aCronLineThatFabricCannotExpressIsRefusedWithTheNearest(String cron, String nearest) {
        assertThatThrownBy(() -> of(cron)).hasMessageEndingWith("The nearest that it can is \"" + nearest + "\".");
    }

    private static FabricSchedule of(String cron) {
        return FabricSchedule.of(new Schedule(cron, ZoneId.of("America/Sao_Paulo")));
    }
}
