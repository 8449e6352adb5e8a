package dev.lagoa.project;

import java.time.LocalDate;
import java.util.List;

/**
 * What a build is asked to do.
 *
 * @param select tables as {@code T}, {@code +T} (and what it reads) or {@code T+} (and what reads it); none means all
 * @param dryRun resolve everything and write nothing
 * @param fullRefresh build anew, changed or not, keeping no stored row or type
 */
public record BuildOptions(LocalDate today, List<String> select, boolean dryRun, boolean fullRefresh) {
    public BuildOptions {
        select = List.copyOf(select);
    }

    /** Builds whatever has changed. */
    public static BuildOptions on(LocalDate today) {
        return new BuildOptions(today, List.of(), false, false);
    }
}
