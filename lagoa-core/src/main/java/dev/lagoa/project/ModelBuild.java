package dev.lagoa.project;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.engine.localfs.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks and writes the model, unless its settings, its tables and its files are all as the last build left them. */
record ModelBuild(Project project, TableBuild.Context build) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String RECORD = "_model.json";

    /** Gives the {@code .pbip} file; nothing if a selection has left some of the model's tables unbuilt. */
    Optional<Path> run() throws IOException {
        List<String> inputs = new ArrayList<>(List.of(
                Freshness.LAGOA_VERSION,
                project.name(),
                project.modelText(),
                build.lakehouse().location()));
        for (String table : ModelStep.tables(project.model().orElse(ModelSection.DEFAULT), project.tableNames())) {
            Optional<String> stamp = build.lakehouse().stamp(table);
            if (stamp.isEmpty()) {
                build.listener().warning("The model was not written, since table '" + table + "' is not built yet.");
                return Optional.empty();
            }
            inputs.add(table + " " + stamp.get());
        }
        if (project.url().isPresent()) {
            // Nobody would find its files on a cluster's driver, but data that breaks the model must still fail the
            // build.
            ModelStep.check(
                    project.name(),
                    project.model(),
                    project.calendar(),
                    project.tableNames(),
                    build.lakehouse(),
                    build.engines(),
                    build.listener()::warning);
            return Optional.empty();
        }
        Optional<Path> recordFile = build.lakehouse().localPath().map(folder -> folder.resolve(RECORD));
        JsonNode last = recordFile.isPresent() ? read(recordFile.get()) : MissingNode.getInstance();
        if (!last.isMissingNode() && last.path("digest").asText().equals(digest(inputs))) {
            return Optional.of(folder().resolve(last.path("file").asText()));
        }
        Path model = ModelStep.run(
                project.name(),
                project.folder(),
                project.model(),
                project.calendar(),
                project.tableNames(),
                build.lakehouse(),
                build.engines(),
                build.listener()::warning);
        if (recordFile.isPresent()) {
            ObjectNode record = JSON.createObjectNode()
                    .put("digest", digest(inputs))
                    .put("file", model.getFileName().toString());
            try (AtomicFile file = new AtomicFile(recordFile.get(), true)) {
                file.stream().write(JSON.writeValueAsBytes(record));
                file.publish();
            }
        }
        return Optional.of(model);
    }

    private String digest(List<String> inputs) throws IOException {
        List<String> texts = new ArrayList<>(inputs);
        if (Files.isDirectory(folder())) {
            try (Stream<Path> files = Files.walk(folder())) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    texts.add(
                            folder().relativize(file) + " " + Files.size(file) + " " + Files.getLastModifiedTime(file));
                }
            }
        }
        return Digests.of(texts);
    }

    private Path folder() {
        return project.folder().resolve("powerbi");
    }

    private static JsonNode read(Path file) throws IOException {
        try {
            return JSON.readTree(Files.readAllBytes(file));
        } catch (NoSuchFileException | JsonProcessingException none) {
            return MissingNode.getInstance();
        }
    }
}
