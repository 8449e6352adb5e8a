package dev.lagoa.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Turns whatever an engine or library threw into a failure that a user can read. */
public final class Failures {
    /** Conditions that only wrap the real one. */
    private static final Set<String> WRAPPERS = Set.of("TASK_WRITE_FAILED", "FAILED_READ_FILE.NO_HINT");

    private Failures() {}

    public static LagoaException explain(Throwable thrown) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
        for (Throwable cause : chain) {
            if (cause instanceof LagoaException known) {
                return known;
            }
        }
        for (Throwable cause : chain) {
            if (cause instanceof SparkThrowable spark
                    && spark.getCondition() != null
                    && !WRAPPERS.contains(spark.getCondition())) {
                String message =
                        cause instanceof AnalysisException analysis ? analysis.getSimpleMessage() : cause.getMessage();
                return new LagoaException(
                        spark.getCondition(), String.valueOf(message).strip(), thrown);
            }
        }
        Throwable root = chain.get(chain.size() - 1);
        if (root instanceof IOException failure) {
            return new LagoaException("IO_ERROR", describe(failure), thrown);
        }
        if (root instanceof OutOfMemoryError) {
            return new LagoaException(
                    "OUT_OF_MEMORY", "Java ran out of memory. Give it more, as with LAGOA_OPTS=-Xmx8g.", thrown);
        }
        return new LagoaException("ERROR", ExceptionUtils.getMessage(root) + " (--verbose shows where)", thrown);
    }

    /** Why a file could not be used, for a message that names the file itself. */
    public static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "access is denied";
        }
        return failure instanceof FileSystemException named && named.getReason() != null
                ? named.getReason()
                : ExceptionUtils.getMessage(failure);
    }

    private static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + " does not exist. Check the path.";
        }
        if (failure instanceof AccessDeniedException) {
            return "Access to " + failure.getMessage()
                    + " was denied. Check its permissions, and close any program that has it open.";
        }
        return "A file could not be read or written: " + failure.getMessage() + ". Check the path and the free space.";
    }
}
