package dev.lagoa.lakehouse.staging;

import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.scan.TableCatalog;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The ways in which a write ends with its table as it was. */
public final class WriteFailures {

    private static final Pattern NO_SPACE = Pattern.compile(
            "No space left on device|not enough space on the disk|Disk quota exceeded|Não há espaço|Espaço insuficiente");

    private WriteFailures() {}

    /** Runs a step, and names a full disk however the engine or library put it. */
    public static <T> T explained(TableCatalog catalog, String table, IOSupplier<T> step) {
        try {
            return Uncheck.get(step);
        } catch (Exception e) {
            // Spark throws checked exceptions that it does not declare.
            Stream<String> messages = ExceptionUtils.stream(e).map(cause -> String.valueOf(cause.getMessage()));
            if (messages.anyMatch(NO_SPACE.asPredicate())) {
                throw LagoaException.of(e, "DISK_FULL", table, catalog);
            }
            throw e;
        }
    }

    public static LagoaException conflict(String table) {
        return LagoaException.of("CONCURRENT_WRITE.OVERTAKEN", table);
    }
}
