package dev.lagoa.fabric;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.util.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** OneLake's file API over a folder. An append shows only once it is flushed. */
final class StandInOneLake {
    private static final int PAGE = 3;

    private final Path root;
    private final List<String> violations;
    private final Map<Path, ByteArrayOutputStream> unflushed = new HashMap<>();

    StandInOneLake(Path root, List<String> violations) {
        this.root = root;
        this.violations = violations;
    }

    StandIn.Response answer(StandIn.Request request) {
        try {
            Path path = root.resolve(request.path().substring(1));
            if (request.query().containsKey("directory")) {
                return list(path, request.query());
            }
            if (!request.path().matches("/[\\w-]{36}/[\\w-]{36}/(Files|Tables|Main)/.+")
                    || !request.headers().containsKey("x-ms-version")) {
                violations.add("OneLake would refuse " + request.path());
            }
            return switch (request.method()) {
                case "GET" -> StandIn.Response.of(200, Files.readAllBytes(path));
                case "DELETE" -> StandIn.Response.of(Files.deleteIfExists(path) ? 200 : 404, new byte[0]);
                case "PUT" -> request.query().containsKey("resource") ? create(path) : rename(path, request);
                default -> patch(path, request);
            };
        } catch (NoSuchFileException e) {
            return StandIn.Response.error(404, "PathNotFound");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private StandIn.Response list(Path workspace, Map<String, String> query) throws IOException {
        Path folder = workspace.resolve(query.get("directory"));
        try (Stream<Path> found = Files.walk(folder)) {
            List<Path> all = found.filter(path -> !path.equals(folder)).sorted().toList();
            int from =
                    Integer.parseInt(query.getOrDefault("continuation", "+/=0").substring(3));
            List<Map<String, String>> page = all.stream()
                    .skip(from)
                    .limit(PAGE)
                    .map(path -> Map.of(
                            "name", workspace.relativize(path).toString(),
                            "contentLength", String.valueOf(path.toFile().length()),
                            "isDirectory", String.valueOf(Files.isDirectory(path))))
                    .toList();
            return new StandIn.Response(
                    200,
                    from + PAGE < all.size() ? Map.of("x-ms-continuation", "+/=" + (from + PAGE)) : Map.of(),
                    Map.of("paths", page));
        }
    }

    private StandIn.Response create(Path file) throws IOException {
        if (file.toString().matches(".*_delta_log/\\d.*")) {
            violations.add("a reader could see half of " + file);
        }
        Files.createDirectories(file.getParent());
        Files.write(file, new byte[0]);
        unflushed.put(file, new ByteArrayOutputStream());
        return StandIn.Response.of(201, new byte[0]);
    }

    private StandIn.Response patch(Path file, StandIn.Request request) throws IOException {
        ByteArrayOutputStream content = unflushed.get(file);
        if (Long.parseLong(request.query().get("position")) != content.size()) {
            return StandIn.Response.error(400, "InvalidFlushPosition");
        }
        if (request.query().get("action").equals("append")) {
            content.write(request.body());
            return StandIn.Response.of(202, new byte[0]);
        }
        Files.write(file, content.toByteArray());
        return StandIn.Response.of(200, new byte[0]);
    }

    private StandIn.Response rename(Path target, StandIn.Request request) throws IOException {
        Path source = root.resolve(URI.create(request.headers().getFirst("x-ms-rename-source"))
                .getPath()
                .substring(1));
        boolean ifAbsent = "*".equals(request.headers().getFirst("If-None-Match"));
        if (ifAbsent && Files.exists(target)) {
            return StandIn.Response.error(409, "PathAlreadyExists");
        }
        if (target.toString().matches(".*_delta_log/\\d+\\.json")) {
            checkLogEntry(source, target.getParent().getParent(), ifAbsent);
        }
        Files.move(source, target, StandardCopyOption.REPLACE_EXISTING);
        return StandIn.Response.of(201, new byte[0]);
    }

    private void checkLogEntry(Path entry, Path table, boolean ifAbsent) throws IOException {
        for (String line : Files.readAllLines(entry)) {
            JsonNode add = Json.mapper().readTree(line).get("add");
            if (!ifAbsent
                    || (add != null
                            && table.resolve(URI.create(add.get("path").asText())
                                                    .getPath())
                                            .toFile()
                                            .length()
                                    != add.get("size").asLong())) {
                violations.add("a log entry of " + table + " could replace another, or names a file that is not whole");
            }
        }
    }
}
