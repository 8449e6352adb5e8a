package dev.lagoa.fabric;

import dev.lagoa.runs.CancellableWait;
import java.net.URI;

/** The three services that a publish talks to, and how it signs in and waits. */
public record Cloud(URI fabric, URI oneLake, URI powerBi, Tokens tokens, CancellableWait waiting) {
    /** Gives access tokens. */
    public interface Tokens {
        /** A token for the scope; with {@code fresh}, never a cached one. */
        String get(String scope, boolean fresh);
    }

    public static Cloud microsoft(Tokens tokens, CancellableWait waiting) {
        return new Cloud(
                URI.create("https://api.fabric.microsoft.com"),
                URI.create("https://onelake.dfs.fabric.microsoft.com"),
                URI.create("https://api.powerbi.com"),
                tokens,
                waiting);
    }
}
