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
        String remedy;
        if (failure instanceof UnsupportedTableFeatureException
                || failure instanceof UnsupportedProtocolVersionException) {
            remedy =
                    "The table is not damaged. Have the program that wrote it turn that feature off, or copy its rows.";
        } else if (storage.isPresent()) {
            remedy = "Check the access to the files in its _delta_log and that they are whole, and run this again.";
        } else if (version.isPresent()) {
            remedy = "Its log may no longer reach back to version %s. Choose a later one."
                    .formatted(version.getAsLong());
        } else if (failure instanceof InvalidTableException) {
            remedy = "Its log is damaged. Wait for any copy of its folder to end, or restore the folder from a backup.";
        } else {
            remedy = "Keep its folder as it is, and see whether the program that wrote it can read it.";
        }
        return new LagoaException(
                "UNREADABLE_TABLE",
                "Table '%s' cannot be read: %s. %s".formatted(table, StringUtils.stripEnd(cause, ". "), remedy),
                failure);
    }
}
