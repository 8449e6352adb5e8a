package dev.lagoa.fabric;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The class path of Fabric's Spark: those of PySpark's jars that Microsoft lists, and the Delta that it names. */
final class FabricRuntime {
    private FabricRuntime() {}

    static List<File> jars(Path scratch) throws IOException, InterruptedException {
        List<String> list = Files.readAllLines(Prerequisites.shared("specs/fabric-runtime-jars.txt"));
        Set<String> listed = list.stream().map(line -> line.split(" ")[0]).collect(toSet());
        String home = Processes.run(
                        scratch,
                        Map.of(),
                        List.of(
                                Prerequisites.python(),
                                "-c",
                                "import importlib.resources as r; print(r.files('pyspark'))"))
                .strip();
        List<File> delta = List.of(Prerequisites.checkout()
                .resolve("lagoa-cli/target/fabric-delta")
                .toFile()
                .listFiles());
        assertThat(delta)
                .isNotEmpty()
                .allSatisfy(jar -> assertThat(String.join(" ", list))
                        .contains("Delta " + jar.getName().replaceAll(".*-|\\.jar$", "")));
        return Stream.concat(
                        Stream.of(new File(home, "jars").listFiles())
                                .filter(jar -> listed.contains(jar.getName().replaceFirst("(_2\\.13)?-\\d.*", ""))),
                        delta.stream())
                .toList();
    }
}
