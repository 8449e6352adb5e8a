package dev.lagoa.cli.resident;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.lagoa.cli.Cli;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.output.NullPrintStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One resident process serves all of these. Signals, kills and memory are tried by durability/resident.py. */
@Timeout(120)
class ResidentTest {
    private static final String ENDLESS =
            "SELECT 1 AS started; SELECT sum(a.id % 7 * b.id % 11) FROM range(3000000) a, range(3000000) b";
    private static final TestResident RESIDENT = new TestResident();
    private static final ExecutorService THREADS = Executors.newCachedThreadPool();

    @TempDir
    Path folder;

    @AfterAll
    static void stop() {
        THREADS.shutdownNow();
        RESIDENT.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "sql|--help",
                "biuld",
                "sql|--nope",
                "sql|SELECT 1/0",
                "describe|nope",
                "holidays|2024",
                "sql|SELECT 'ação' AS a"
            })
    void printsWhatACommandOfItsOwnPrints(String line) {
        Object[] args = line.split("\\|");

        assertThat(RESIDENT.run(Path.of(""), args)).isEqualTo(Cli.runHere(args));
    }

    @Test
    void everyBatchOfAResultFollowsTheCommandsSettings() {
        String script = "SET spark.sql.binaryOutputStyle = BASE64; SELECT CAST('ab' AS binary) AS b FROM range(30000)";

        assertThat(sql(script).out().lines().skip(3).distinct()).containsExactly("YWI");
    }

    @Test
    void passesLongInputAndOutput() {
        String script = "SELECT 'é' AS a; -- " + "ã".repeat(200_000) + "\nSELECT id FROM range(100000)";

        Cli ran = RESIDENT.run(folder, Map.of(), script, "sql", "--format=csv");

        assertThat(ran.out())
                .as(ran.err())
                .startsWith("a\né\nid\n0\n")
                .endsWith("\n99999\n")
                .hasLineCount(100_003);
    }

    @Test
    void noViewSettingOrCatalogPassesToTheNextCommand() {
        String leaves = """
            CREATE TEMP VIEW v AS SELECT 1; CREATE GLOBAL TEMP VIEW g AS SELECT 1; DECLARE x = 1;
            SET TIME ZONE 'Asia/Tokyo'; SET my.colour = 'shh'""";
        assertThat(RESIDENT.run(folder, "sql", leaves, "--no-ansi", "--conf=spark.sql.caseSensitive=true")
                        .exitCode())
                .isZero();

        assertThat(Stream.of("FROM v", "FROM global_temp.g", "SELECT x", "SELECT 1/0"))
                .allMatch(query -> sql(query).exitCode() == 1);
        assertThat(sql("SELECT current_timezone() AS Z, '${my.colour}' AS s, A FROM VALUES (1) t(a)")
                        .out())
                .endsWith("UTC,\"\",1\n");
    }

    @Test
    void eachCommandHasItsOwnVariablesAndTheProcessHasNone() {
        String query = "SELECT '${env:PASSWORD}' AS p";
        try (TestResident fresh = new TestResident()) {
            Cli first = fresh.run(
                    folder, Map.of("PASSWORD", "a$1", "LANGCHAIN_KEY", "k"), "", "sql", query, "--format=csv");
            String ofTheProcess =
                    "SELECT reflect('java.lang.System', 'getenv', 'PASSWORD') AS q, reflect('java.lang.System', 'getenv', 'LANGCHAIN_KEY') AS r";
            Cli second = fresh.run(
                    folder,
                    Map.of("PASSWORD", "b", "LANGCHAIN_KEY", "k"),
                    "",
                    "sql",
                    query + ";" + ofTheProcess,
                    "--format=csv");

            assertThat(first.out()).isEqualTo("p\na$1\n");
            assertThat(second.out()).isEqualTo("p\nb\nq,r\nnull,null\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark"})
    void pathsInSqlStartAtTheClientsFolderAndChangesAreSeen(String engine) throws IOException {
        Path here = Files.createDirectory(folder.resolve("100% ação"));
        for (String value : List.of("1", "2")) {
            // Another process makes the table and the file anew, at the same version and size.
            FileUtils.deleteDirectory(here.resolve("lakehouse").toFile());
            Cli.runHere("sql", "CREATE TABLE t AS SELECT " + value + " AS n", "--lakehouse", here.resolve("lakehouse"));
            Files.writeString(here.resolve("a.csv"), value + "\n");

            Cli ran = RESIDENT.run(
                    here, "sql", "FROM t, csv.`a.csv`", "--format=csv", "--engine", engine.replace("duckdb", "auto"));

            assertThat(ran.out()).as(ran.err()).isEqualTo("n,_c0\n%s,%s\n".formatted(value, value));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark"})
    void commandsRunTogetherAndOneIsCancelledAlone(String engine) throws Exception {
        Running cancelled = start(ENDLESS, "--engine", engine, "--conf=spark.sql.session.timeZone=Asia/Tokyo");
        Running other = start(
                "SELECT 1 AS started; SELECT current_timezone() AS zone, sum(id % 7) AS n FROM range(140000000)",
                "--engine", engine);

        cancelled.command().cancel();

        assertThat(cancelled.exit().get()).isEqualTo(130);
        assertThat(cancelled.printed().toString(UTF_8))
                .endsWith("Cancelled. No table is half written: each is at its last committed version."
                        + System.lineSeparator());
        assertThat(other.exit().get()).isZero();
        assertThat(other.printed().toString(UTF_8)).contains("UTC|420000000|");
    }

    @Test
    void aClientThatGoesWhileItsInputIsReadRunsNoPartOfIt() throws Exception {
        RemoteCommand command = RESIDENT.finder(Map.of()).connect().orElseThrow();
        InputStream cutShort = new SequenceInputStream(
                new ByteArrayInputStream("CREATE TABLE t AS SELECT 1 AS n".getBytes(UTF_8)),
                BrokenInputStream.INSTANCE);

        int code = command.run(
                TestResident.request(folder, Map.of(), "sql"),
                cutShort,
                NullPrintStream.INSTANCE,
                NullPrintStream.INSTANCE);

        assertThat(code).isEqualTo(130);
        assertThat(folder.resolve("lakehouse/Tables/t")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--verbose",
                "--lakehouse=file:///lake",
                "--master=local[1]",
                "--conf=spark.jars=a.jar",
                "--conf=duckdb.temp_directory=spill"
            })
    void whatBelongsToAWholeProcessGetsOne(String option) {
        assertThat(RESIDENT.run(folder, "sql", "SELECT 1", option))
                .isEqualTo(new Cli(RemoteCommand.NEEDS_OWN_PROCESS, "", ""));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFolderThatOthersCanEnterIsNotUsed() throws Exception {
        try (TestResident open = new TestResident()) {
            Files.setPosixFilePermissions(open.sockets(), PosixFilePermissions.fromString("rwxr-xr-x"));

            assertThat(open.finder(Map.of()).connect()).isEmpty();
            assertThat(open.sockets()).isEmptyDirectory();
        }
    }

    private record Running(RemoteCommand command, ByteArrayOutputStream printed, Future<Integer> exit) {}

    /** Starts a script, and returns once its first statement has printed. */
    private Running start(String script, String... options) throws InterruptedException {
        RemoteCommand command = RESIDENT.finder(Map.of()).connect().orElseThrow();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(printed);
        Request request = TestResident.request(
                folder, Map.of(), Lists.asList("sql", script, options).toArray());
        Future<Integer> exit = THREADS.submit(() -> command.run(request, InputStream.nullInputStream(), both, both));
        while (printed.size() == 0 && !exit.isDone()) {
            Thread.sleep(10);
        }
        return new Running(command, printed, exit);
    }

    private Cli sql(String query) {
        return RESIDENT.run(folder, "sql", query, "--format=csv");
    }
}
