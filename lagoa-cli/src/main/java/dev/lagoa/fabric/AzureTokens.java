package dev.lagoa.fabric;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import com.azure.core.util.Configuration;
import com.azure.core.util.ConfigurationBuilder;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.ChainedTokenCredentialBuilder;
import com.azure.identity.EnvironmentCredentialBuilder;
import com.azure.identity.InteractiveBrowserCredentialBuilder;
import com.google.common.collect.Maps;
import dev.lagoa.error.LagoaException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Tokens from Microsoft Entra, cached in memory and never on disk. */
public final class AzureTokens implements Cloud.Tokens {
    private static final Duration MARGIN = Duration.ofMinutes(2);

    private final TokenCredential credential;
    private final Map<String, AccessToken> tokens = new HashMap<>();

    /** Signs in as the environment's service principal, else as the Azure CLI's user, else in a browser if attended. */
    public AzureTokens(Map<String, String> environment, boolean attended) {
        Configuration settings = settings(environment);
        ChainedTokenCredentialBuilder chain = new ChainedTokenCredentialBuilder()
                .addLast(new EnvironmentCredentialBuilder()
                        .configuration(settings)
                        .build())
                .addLast(new AzureCliCredentialBuilder().configuration(settings).build());
        if (attended) {
            chain.addLast(new InteractiveBrowserCredentialBuilder()
                    .configuration(settings)
                    .build());
        }
        credential = chain.build();
    }

    /** Azure's settings from this environment and not the process's. A system property still wins. */
    public static Configuration settings(Map<String, String> environment) {
        Map<String, String> properties = Maps.fromProperties(System.getProperties());
        return new ConfigurationBuilder(prefix -> Map.of(), prefix -> properties, prefix -> environment).build();
    }

    @Override
    public String get(String scope, boolean fresh) {
        AccessToken token = tokens.get(scope);
        if (token == null
                || fresh
                || token.getExpiresAt().toInstant().isBefore(Instant.now().plus(MARGIN))) {
            token = request(scope);
            tokens.put(scope, token);
        }
        return token.getToken();
    }

    private AccessToken request(String scope) {
        try {
            return credential.getTokenSync(new TokenRequestContext().addScopes(scope));
        } catch (RuntimeException e) {
            throw LagoaException.of(
                    e,
                    "SIGN_IN_FAILED",
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
