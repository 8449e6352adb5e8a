package dev.lagoa.lakehouse.log;

import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import io.delta.kernel.exceptions.InvalidTableException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why Kernel could not open a table. Most such tables are sound, so none is advised away: it may hold the only copy. */
public final class ReadFailures {
    private ReadFailures() {}

    public static LagoaException explain(String table, OptionalLong version, RuntimeException failure) {
        Optional<IOException> storage = Optional.ofNullable(ExceptionUtils.throwableOfType(failure, IOException.class));
        String cause = storage.map(Failures::reason).orElseGet(() -> String.valueOf(failure.getMessage()));
        String code;
        if (failure instanceof UnsupportedTableFeatureException
                || failure instanceof UnsupportedProtocolVersionException) {
            code = "UNREADABLE_TABLE.FEATURE";
        } else if (storage.isPresent()) {
            code = "UNREADABLE_TABLE.ACCESS";
        } else if (version.isPresent()) {
            code = "UNREADABLE_TABLE.OLD_VERSION";
        } else if (failure instanceof InvalidTableException) {
            code = "UNREADABLE_TABLE.DAMAGED_LOG";
        } else {
            code = "UNREADABLE_TABLE.OTHER";
        }
        return LagoaException.of(failure, code, table, StringUtils.stripEnd(cause, ". "), version.orElse(-1));
    }
}
