package dev.lagoa.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;

/** An answer, sent with the headers that keep a browser from running or sharing anything in it. */
record Reply(int status, String type, long length, InputStream content) {
    /** An empty optional is null, a time is ISO text, and an enum is its name in lower case. */
    static final ObjectMapper JSON = new ObjectMapper()
            .registerModules(
                    new Jdk8Module(),
                    new SimpleModule()
                            .addSerializer(Temporal.class, ToStringSerializer.instance)
                            .addSerializer(new ToStringSerializerBase(Enum.class) {
                                @Override
                                public String valueToString(Object constant) {
                                    return ((Enum<?>) constant).name().toLowerCase(Locale.ROOT);
                                }
                            }));

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types 'none'",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    static Reply of(int status, String type, byte[] content) {
        return new Reply(status, type, content.length, new ByteArrayInputStream(content));
    }

    static Reply json(Object value) {
        return of(200, "application/json", Uncheck.apply(JSON::writeValueAsBytes, value));
    }

    static Reply refused(Refusal refusal) {
        return of(
                refusal.status(),
                "text/plain; charset=utf-8",
                refusal.getMessage().getBytes(UTF_8));
    }

    void send(HttpExchange exchange) throws IOException {
        try (content) {
            HEADERS.forEach(exchange.getResponseHeaders()::set);
            exchange.getResponseHeaders().set("Content-Type", type);
            boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, hasBody ? length : -1);
            if (hasBody) {
                content.transferTo(exchange.getResponseBody());
            }
        }
    }
}
