package dev.lagoa.lakehouse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenewedLeaseTest {
    private final Storage storage = new LocalStorage();

    @TempDir
    Path folder;

    @Test
    void silentWorkKeepsItsFilesButNobodyWaitingUntilItRenews() throws IOException {
        Instant begun = Instant.ofEpochSecond(Instant.now().getEpochSecond()).minus(Duration.ofHours(1));
        try (RenewedLease lease = new RenewedLease(storage, folder + "/a")) {
            Files.setLastModifiedTime(folder.resolve("a.lock"), FileTime.from(begun));
            assertThat(holders()).containsExactly(new Lease.Holder("a", begun, true, false));

            lease.renew();

            assertThat(holders()).containsExactly(new Lease.Holder("a", begun, true, true));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theStoresClockCounts() {
        List<Storage.Entry> entries =
                List.of(new Storage.Entry("s:/a.lock", false, 0, 0), new Storage.Entry("s:/mine.lock", false, 0, 1000));

        assertThat(RenewedLease.holders(entries, Set.of("mine"))).hasSize(2).allMatch(Lease.Holder::isAwake);
    }

    private List<Lease.Holder> holders() throws IOException {
        return RenewedLease.holders(storage.list(folder.toString()), Set.of());
    }
}
