package dev.lagoa.cli.resident;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;

/** The memory that this process holds. */
public final class Footprint {
    private static final long MOST_WHEN_IDLE = 650_000_000;
    private static final int MOST_WAITS = 30;

    private Footprint() {}

    /** Gives memory back to the system if it holds too much. False if it still does. */
    public static boolean shrink() {
        // The next command is quicker if it finds its memory in place.
        if (bytes() < MOST_WHEN_IDLE) {
            return true;
        }
        System.gc();
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException onlyLinuxHasIt) {
            // The other systems' allocators give memory back unasked.
        }
        // The collector gives its part back a little later, on a thread of its own.
        for (int waits = 0; waits < MOST_WAITS && bytes() >= MOST_WHEN_IDLE; waits++) {
            Uninterruptibles.sleepUninterruptibly(100, TimeUnit.MILLISECONDS);
        }
        return bytes() < MOST_WHEN_IDLE;
    }

    private static long bytes() {
        if (SystemUtils.IS_OS_LINUX) {
            String status = Uncheck.get(() -> Files.readString(Path.of("/proc/self/status")));
            return 1024
                    * Long.parseLong(
                            StringUtils.substringBetween(status, "VmRSS:", "kB").strip());
        }
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        return memory.getHeapMemoryUsage().getCommitted()
                + memory.getNonHeapMemoryUsage().getCommitted();
    }
}
