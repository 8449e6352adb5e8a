package dev.lagoa.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.ingest.SourceLoad;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.upkeep.Vacuum;
import dev.lagoa.lakehouse.write.StagedWrite;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.testing.TestEngines;
import dev.lagoa.util.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random writes and upkeep, by each engine in turn, beside a list of rows. {@code -Dlagoa.seeds=N} runs more. */
class TableModelTest {
    private static final int STEPS = 30;
    private static final List<String> REGIONS = Arrays.asList("SP", "sp", "São/João 100%", null);

    /** A row, and the file that an append could take it out with. */
    private record Item(long id, String region, long value, String file) {
        List<Object> values() {
            return Arrays.asList(id, region, value);
        }
    }

    /** A version's rows, and the files that it has loaded and can still correct. */
    private record State(List<Item> items, Map<String, List<Item>> correctable) {}

    @TempDir
    Path folder;

    private final TreeMap<Long, State> versions = new TreeMap<>();
    private Random random;
    private Engines engines;
    private long restorableFrom;
    private long counter;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("lagoa.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableAgreesWithAListOfRows(long seed) throws IOException {
        random = new Random(seed * 7919);
        for (int step = 0; step < STEPS; step++) {
            engines = TestEngines.of((step + seed) % 2 == 0 ? EngineChoice.DUCKDB : EngineChoice.SPARK);
            int choice = step == 0 ? 0 : random.nextInt(14);
            State after = switch (choice) {
                case 0 -> replace((seed % 2 == 0) ^ (random.nextInt(4) == 0));
                case 1, 2, 3 -> append("f" + counter++ + ".csv");
                case 4, 5 -> correct();
                case 6 -> loadAgain();
                case 7, 8 -> merge();
                case 9, 10 -> restore();
                case 11, 12 -> optimize();
                default -> vacuum();
            };
            versions.put(lakehouse().require("t").version(), after);
            Lakehouse reader = Lakehouse.open(lakehouse().location(), TestEngines.duckDb());
            assertThat(TestEngines.duckDb().collect(reader.scan("t")))
                    .as("seed %s, step %s, choice %s", seed, step, choice)
                    .containsExactlyInAnyOrderElementsOf(valuesOf(after));
        }
        engines = TestEngines.spark();
        assertThat(engines.collect(lakehouse().scan("t"))).containsExactlyInAnyOrderElementsOf(valuesOf(state()));
    }

    private State replace(boolean partitioned) throws IOException {
        String file = "f" + counter++ + ".csv";
        List<Item> items = save(file);
        load(file, WriteOptions.replace().partitionedBy(partitioned ? List.of("region") : List.of()));
        return new State(items, Map.of(file, items));
    }

    private State append(String file) throws IOException {
        List<Item> given = save(file);
        load(file, WriteOptions.of(WriteMode.APPEND));
        List<Item> items = new ArrayList<>(state().items());
        items.removeIf(item -> item.file().equals(file));
        items.addAll(given);
        Map<String, List<Item>> correctable = new TreeMap<>(state().correctable());
        correctable.put(file, given);
        return new State(items, correctable);
    }

    private State correct() throws IOException {
        List<String> files = List.copyOf(new TreeMap<>(state().correctable()).keySet());
        return append(files.isEmpty() ? "f" + counter++ + ".csv" : files.get(random.nextInt(files.size())));
    }

    private State loadAgain() throws IOException {
        for (Map.Entry<String, List<Item>> file : state().correctable().entrySet()) {
            write(file.getKey(), file.getValue());
            load(file.getKey(), WriteOptions.of(WriteMode.APPEND));
        }
        return state();
    }

    private State merge() throws IOException {
        List<Item> given = save("merged.csv");
        Map<Long, Item> byId = given.stream().collect(Collectors.toMap(Item::id, item -> item));
        List<Long> stored = state().items().stream().map(Item::id).toList();
        WriteOptions merge = WriteOptions.of(WriteMode.MERGE, List.of("id"));
        if (byId.keySet().stream().anyMatch(id -> Collections.frequency(stored, id) > 1)) {
            assertThatThrownBy(() -> load("merged.csv", merge)).hasMessageContaining("repeats among the stored rows");
            return state();
        }
        load("merged.csv", merge);
        List<Item> items = new ArrayList<>();
        state().items().forEach(item -> items.add(byId.getOrDefault(item.id(), item)));
        given.stream().filter(item -> !stored.contains(item.id())).forEach(items::add);
        return new State(items, Map.of());
    }

    private State restore() {
        long version = random.nextLong(versions.lastKey() + 1);
        if (version < restorableFrom && !filesExist(version)) {
            assertThatThrownBy(() -> lakehouse().restore("t", version)).hasMessageContaining("a vacuum has removed");
            return state();
        }
        lakehouse().restore("t", version);
        return versions.get(version);
    }

    private State optimize() {
        assertThat(lakehouse().optimize("t").filesAfter()).isLessThanOrEqualTo(REGIONS.size());
        return state();
    }

    private State vacuum() throws IOException {
        boolean all = random.nextBoolean();
        Vacuum.retaining(all ? Duration.ZERO : Vacuum.DEFAULT_RETENTION, lakehouse())
                .run(List.of());
        if (all) {
            restorableFrom = versions.lastKey();
            assertThat(lakehouse().storage().filesUnder(lakehouse().location()))
                    .filteredOn(file -> DataFile.isLagoas(file.name()))
                    .hasSameSizeAs(lakehouse().require("t").dataFiles());
        }
        return state();
    }

    private boolean filesExist(long version) {
        return lakehouse()
                .read("t", lakehouse().locationOf("t"), OptionalLong.of(version))
                .orElseThrow()
                .dataFiles()
                .stream()
                .allMatch(file -> Files.exists(Locations.path(file.location())));
    }

    private List<Item> save(String file) throws IOException {
        Set<Long> ids = new HashSet<>();
        List<Item> items = new ArrayList<>();
        for (int i = random.nextInt(2, 8); i > 0; i--) {
            long id = random.nextLong(40);
            if (ids.add(id)) {
                items.add(new Item(id, REGIONS.get(items.isEmpty() ? 0 : random.nextInt(4)), counter++, file));
            }
        }
        write(file, items);
        return items;
    }

    private void write(String file, List<Item> items) throws IOException {
        Files.writeString(
                folder.resolve(file),
                items.stream()
                        .map(item ->
                                item.id() + "," + (item.region() == null ? "" : item.region()) + "," + item.value())
                        .collect(Collectors.joining("\n", "id,region,value\n", "\n")));
    }

    private void load(String file, WriteOptions options) {
        SourceSpec source = new SourceSpec(folder, List.of(file), ReadOptions.DEFAULTS, "");
        try (StagedWrite write = SourceLoad.stage("t", source, options, lakehouse(), note -> {})) {
            write.commit();
        }
    }

    private State state() {
        return versions.lastEntry().getValue();
    }

    private static List<List<Object>> valuesOf(State state) {
        return state.items().stream().map(Item::values).toList();
    }

    private Lakehouse lakehouse() {
        return Lakehouse.open(folder.resolve("it's 100% ação").toString(), engines);
    }
}
