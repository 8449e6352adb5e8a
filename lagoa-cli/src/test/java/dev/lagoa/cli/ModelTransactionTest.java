package dev.lagoa.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.build.Build;
import dev.lagoa.build.tables.BuildListener;
import dev.lagoa.build.tables.BuildOptions;
import dev.lagoa.build.tables.TableOutcome;
import dev.lagoa.engine.Engines;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.project.yaml.ProjectReader;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables that the model shows are committed together. */
class ModelTransactionTest {
    private static final String YAML = """
            sources: {customers: customers.csv, sales: sales.csv, notes: notes.csv}
            model:
              tables: [customers, sales, joined]
              relationships: [sales.customer -> customers.id]
            """;

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void buildOnce() throws IOException {
        project = new TestProject(folder);
        project.write("lagoa.yaml", YAML);
        project.csv("customers.csv", "id 1 2");
        project.csv("sales.csv", "customer,units 1,1 2,2");
        project.csv("notes.csv", "id,text 1,old");
        project.write(
                "tables/joined.sql", "SELECT customer, 10 div units AS n FROM sales JOIN customers ON id = customer");
        project.build();
    }

    @Test
    void aRepeatedKeyOnTheOneSideIsFoundBeforeAnyCommit() throws IOException {
        project.csv("customers.csv", "id 1 1 2");
        project.csv("sales.csv", "customer,units 1,5");
        assertThat(project.refusal()).contains("customers.id must be unique");

        Cli build = project.tryBuild("--keep-going");
        assertThat(build.exitCode()).isEqualTo(1);
        assertThat(TestProject.tables(build, "built")).containsExactly("sales");
        assertThat(project.rows("customers")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark"})
    void aFailureHalfWayHoldsBackTheModelsTablesAndNoOthers(String engine) throws IOException {
        project.csv("customers.csv", "id 3");
        project.csv("sales.csv", "customer,units 3,0");
        project.csv("notes.csv", "id,text 1,new");

        Cli build = project.tryBuild("--engine", engine);

        assertThat(build.out()).contains("DIVIDE_BY_ZERO", "held back, since joined was not built");
        assertThat(TestProject.tables(build, "built")).containsExactly("notes");
        assertThat(project.sql("SELECT count(*) FROM sales JOIN customers ON id = customer"))
                .containsExactly("2");
    }

    @Test
    void aFailureOutsideTheModelHoldsNothingBack() throws IOException {
        project.csv("sales.csv", "customer,units 1,5");
        project.csv("notes.csv", "id,text 1,a 2,b,c 3,d");
        assertThat(TestProject.tables(project.tryBuild(), "built")).containsExactly("sales", "joined");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark"})
    void aQueryReadsStagedRowsBesideAnEarlierVersion(String engine) throws IOException {
        project.csv("sales.csv", "customer,units,extra 1,1,x 2,5,y");
        project.write("tables/changed.sql", """
                WITH now AS (SELECT * FROM lakehouse.sales)
                SELECT extra FROM now WHERE units NOT IN (SELECT units FROM sales VERSION AS OF 0)
                AND EXISTS (SELECT 1 FROM sales s WHERE s.extra = now.extra)""");
        project.build("--engine", engine);
        assertThat(project.rows("changed")).containsExactly("y");
    }

    @Test
    void theNextCommandFinishesTheCommitsThatACrashLeft() throws IOException {
        project.csv("customers.csv", "id 3");
        project.csv("sales.csv", "customer,units 3,5");
        Engines engines = TestEngines.duckDb();
        Lakehouse lakehouse = Lakehouse.open(folder.resolve("lakehouse").toString(), engines);
        BuildListener crash = new BuildListener() {
            @Override
            public void finished(TableOutcome outcome) {
                if (outcome.status() == TableOutcome.Status.BUILT) {
                    throw new VirtualMachineError("crash") {};
                }
            }
        };
        Build build = new Build(
                ProjectReader.read(folder, ZoneId.systemDefault()), lakehouse, BuildOptions.on(LocalDate.EPOCH), crash);
        assertThatThrownBy(build::run).hasMessage("crash");
        assertThat(lakehouse.head("customers").orElseThrow().version()).isEqualTo(1);
        assertThat(lakehouse.head("sales").orElseThrow().version()).isZero();

        assertThat(project.rows("joined")).containsExactly("3,2");

        assertThat(project.rows("sales")).containsExactly("3,5");
        assertThat(folder.resolve("lakehouse/_commits")).isEmptyDirectory();
        assertThat(project.build()).isEmpty();
    }
}
