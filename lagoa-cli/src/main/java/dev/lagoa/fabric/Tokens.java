package dev.lagoa.fabric;

/** Signs requests in. */
public interface Tokens {
    /** An access token for the scope; with {@code fresh}, never the one that it gave before. */
    String get(String scope, boolean fresh);
}
