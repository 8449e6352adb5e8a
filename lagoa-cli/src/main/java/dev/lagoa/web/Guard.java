package dev.lagoa.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Admits only the page's own requests. The token travels in the URL, never in a cookie, which a browser would also send
 * to every other port of this machine.
 */
public final class Guard {
    static final String ADDRESS = "127.0.0.1";

    private final int port;
    private final String token = newToken();

    Guard(int port) {
        this.port = port;
    }

    /** A new secret for the URL of a local server. */
    public static String newToken() {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    URI url() {
        return URI.create("http://" + ADDRESS + ":" + port + "/?token=" + token);
    }

    /** What the path of everything but the page itself starts with. */
    String prefix() {
        return "/" + token + "/";
    }

    /** Gives the path after the token, which is empty for the page itself. */
    String admit(HttpExchange exchange) {
        List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
        // Against DNS rebinding: another host name that resolves to this machine must not reach the page.
        if (hosts.size() != 1 || !isOwn(hosts.get(0))) {
            throw new Refusal(403, "REFUSED.HOST", ADDRESS, port);
        }
        if (!exchange.getRequestHeaders().getOrDefault("Origin", List.of()).stream()
                .allMatch(("http://" + hosts.get(0))::equals)) {
            throw new Refusal(403, "REFUSED.ORIGIN");
        }
        String path = String.valueOf(exchange.getRequestURI().getRawPath());
        boolean isPage = path.equals("/");
        boolean hasToken = isPage
                ? same(String.valueOf(exchange.getRequestURI().getRawQuery()), "token=" + token)
                : same(StringUtils.left(path, prefix().length()), prefix());
        if (!hasToken) {
            throw new Refusal(403, "REFUSED.TOKEN");
        }
        return isPage ? "" : path.substring(prefix().length());
    }

    private boolean isOwn(String host) {
        String named = host.contains(":") ? host : host + ":80";
        return named.equals(ADDRESS + ":" + port) || named.equalsIgnoreCase("localhost:" + port);
    }

    private static boolean same(String given, String secret) {
        return MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
    }
}
