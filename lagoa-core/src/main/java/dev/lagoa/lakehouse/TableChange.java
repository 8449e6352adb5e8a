package dev.lagoa.lakehouse;

import java.util.List;
import java.util.Map;

/** What one commit does to the version of a table that it was planned on. */
record TableChange(
        Operation operation, TableLayout layout, List<DataFile> added, List<DataFile> removed, Provenance provenance) {

    /** How the history describes a commit, in the words of Delta's own writer. */
    record Operation(String name, Map<String, String> parameters, Map<String, String> metrics) {
        static final Operation OPTIMIZE = new Operation("OPTIMIZE", Map.of(), Map.of());

        /** A commit that only brings the table's provenance up to date. */
        static final Operation RECORD = new Operation("RECORD", Map.of(), Map.of());

        static Operation write(WriteOptions options, long rows) {
            if (options.mode() == WriteMode.MERGE && !options.replaces()) {
                return new Operation(
                        "MERGE",
                        Map.of("key", String.join(", ", options.key())),
                        Map.of("numSourceRows", Long.toString(rows)));
            }
            return new Operation(
                    "WRITE",
                    Map.of("mode", options.replaces() ? "Overwrite" : "Append"),
                    Map.of("numOutputRows", Long.toString(rows)));
        }

        static Operation restore(long version) {
            return new Operation("RESTORE", Map.of("version", Long.toString(version)), Map.of());
        }

        boolean changesData() {
            return !equals(OPTIMIZE) && !equals(RECORD);
        }
    }
}
