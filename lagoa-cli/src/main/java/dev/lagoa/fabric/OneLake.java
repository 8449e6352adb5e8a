package dev.lagoa.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.error.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The files of one Fabric item.
 *
 * <p>Azure's Data Lake SDK (12.28) was tried here, under the rules of {@link Service} for tokens, throttling and
 * redirects. It made this class 211 lines instead of 159, added four jars of 1.6 MB, and reads from a second host.
 */
record OneLake(Service service, UUID workspace, UUID item) {
    private static final int CHUNK_BYTES = 16 << 20;
    private static final Map<String, String> VERSION = Map.of("x-ms-version", "2023-11-03");

    OneLake(Cloud cloud, UUID workspace, UUID item) {
        this(new Service(cloud.oneLake(), "https://storage.azure.com/.default", cloud), workspace, item);
    }

    /** How Spark in Fabric names a path of the item. */
    String url(String path) {
        return "abfss://" + workspace + "@onelake.dfs.fabric.microsoft.com/" + item
                + (path.isEmpty() ? "" : "/" + path);
    }

    /** The size of every file below a folder, by its path within it. */
    SortedMap<String, Long> list(String folder) {
        SortedMap<String, Long> files = new TreeMap<>();
        String directory = item + "/" + folder;
        String request = "/" + workspace + "?resource=filesystem&recursive=true&directory=" + Service.encode(directory);
        Optional<String> next = Optional.empty();
        do {
            String continuation =
                    next.map(token -> "&continuation=" + Service.encode(token)).orElse("");
            Reply page = send("GET", request + continuation);
            if (page.status() == 404) {
                break;
            }
            for (JsonNode entry : service.checked(Message.of("PART.FABRIC_LISTING", folder), page)
                    .json()
                    .path("paths")) {
                if (!entry.path("isDirectory").asBoolean()) {
                    files.put(
                            entry.path("name").asText().substring(directory.length() + 1),
                            entry.path("contentLength").asLong());
                }
            }
            next = page.header("x-ms-continuation");
        } while (next.isPresent());
        return files;
    }

    Optional<byte[]> read(String path) {
        Reply reply = send("GET", address(path));
        return reply.status() == 404
                ? Optional.empty()
                : Optional.of(service.checked(Message.of("PART.FABRIC_READING", path), reply)
                        .body());
    }

    /** A small file's text; empty if there is none. */
    String readText(String path) {
        return new String(read(path).orElse(new byte[0]), UTF_8);
    }

    /** Writes a file in place, so it must be one that nothing reads yet. Its size is 0 until the upload ends. */
    void upload(String path, Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            upload(path, in);
        }
    }

    /** Creates or replaces a file atomically. */
    void replace(String path, InputStream content) throws IOException {
        String draft = draftOf(path, path.getBytes(UTF_8));
        upload(draft, content);
        service.checked(Message.of("PART.FABRIC_WRITING", path), rename(draft, path, Map.of()));
    }

    void replace(String path, String text) throws IOException {
        replace(path, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    /** Creates a file atomically. False if it already exists. */
    boolean putIfAbsent(String path, byte[] content) throws IOException {
        String draft = draftOf(path, content);
        upload(draft, new ByteArrayInputStream(content));
        Reply reply = rename(draft, path, Map.of("If-None-Match", "*"));
        // 404 means that this was a retry of a rename that had already succeeded.
        if (reply.status() == 409 || reply.status() == 412 || reply.status() == 404) {
            delete(draft);
            return false;
        }
        return service.checked(Message.of("PART.FABRIC_WRITING", path), reply).isSuccess();
    }

    void delete(String path) {
        Reply reply = send("DELETE", address(path));
        if (reply.status() != 404) {
            service.checked(Message.of("PART.FABRIC_DELETING", path), reply);
        }
    }

    private void upload(String path, InputStream content) throws IOException {
        Message what = Message.of("PART.FABRIC_UPLOADING", path);
        service.checked(what, send("PUT", address(path) + "?resource=file"));
        long size = 0;
        for (byte[] chunk = content.readNBytes(CHUNK_BYTES);
                chunk.length > 0;
                chunk = content.readNBytes(CHUNK_BYTES)) {
            service.checked(
                    what, service.send("PATCH", address(path) + "?action=append&position=" + size, VERSION, chunk));
            size += chunk.length;
        }
        service.checked(what, send("PATCH", address(path) + "?action=flush&position=" + size));
    }

    private Reply rename(String from, String to, Map<String, String> conditions) {
        Map<String, String> headers = new HashMap<>(VERSION);
        headers.putAll(conditions);
        headers.put("x-ms-rename-source", address(from));
        return service.send("PUT", address(to), headers, new byte[0]);
    }

    /** A hidden name in the same folder, which Delta's readers and Lagoa's sources pass over. */
    private static String draftOf(String path, byte[] identity) {
        return path.substring(0, path.lastIndexOf('/') + 1) + ".lagoa-"
                + DigestUtils.sha256Hex(identity).substring(0, 16) + ".tmp";
    }

    private Reply send(String method, String request) {
        return service.send(method, request, VERSION, new byte[0]);
    }

    private String address(String path) {
        return Arrays.stream(path.split("/"))
                .map(Service::encode)
                .collect(joining("/", "/" + workspace + "/" + item + "/", ""));
    }
}
