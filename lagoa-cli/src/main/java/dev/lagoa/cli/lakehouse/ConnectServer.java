package dev.lagoa.cli.lakehouse;

import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.LagoaException;
import java.net.BindException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connect.service.SparkConnectService;
import org.apache.spark.sql.connect.service.SparkConnectService$;

/** Spark's own Connect server, on loopback and behind a token that is new at each start. */
final class ConnectServer {
    private static final int TOKEN_BYTES = 24;

    private final int port;
    private final String token;

    ConnectServer(int port) {
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        this.port = port;
        this.token = HexFormat.of().formatHex(random);
    }

    /** The settings with the server's own, which no {@code --conf} overrules. */
    EngineSettings settings(EngineSettings given) {
        Map<String, String> conf = new HashMap<>(given.conf());
        conf.put("spark.connect.grpc.binding.address", "127.0.0.1");
        conf.put("spark.connect.grpc.binding.port", String.valueOf(port));
        conf.put("spark.connect.grpc.port.maxRetries", "0");
        conf.put("spark.connect.authenticate.token", token);
        // A notebook may lie idle all day, and should still have its views.
        conf.putIfAbsent("spark.connect.session.manager.defaultSessionTimeout", "-1");
        return new EngineSettings(given.choice(), given.master(), conf, given.ansi());
    }

    /** Gives the URL. Each client's session starts as a copy of this one's settings and extensions. */
    String start(SparkSession spark) {
        SparkSession.setDefaultSession(spark);
        try {
            SparkConnectService.start(spark.sparkContext());
        } catch (Exception e) {
            if (ExceptionUtils.indexOfType(e, BindException.class) >= 0) {
                throw LagoaException.of(e, "PORT_IN_USE.CONNECT", port);
            }
            throw e;
        }
        // PySpark sends a token with no TLS only to the name localhost.
        return "sc://localhost:%d/;token=%s".formatted(SparkConnectService$.MODULE$.localPort(), token);
    }
}
