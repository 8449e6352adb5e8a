package dev.lagoa.lakehouse.write;

import dev.lagoa.lakehouse.log.LoadedFile;
import dev.lagoa.lakehouse.log.Revisions;
import java.util.Map;
import java.util.Optional;

/** The new rows are added to the stored ones. */
final class AppendStrategy implements WriteStrategy {

    @Override
    public boolean conflicts(LedgerUpdate load, Map<String, LoadedFile> loaded) {
        return !load.isApartFrom(loaded);
    }

    @Override
    public Revisions revisionsAfterOverwrite(Revisions before, Optional<LedgerUpdate> load, String stamp) {
        return load.filter(LedgerUpdate::keepsEveryFile).isPresent()
                ? before.correctedBy(stamp)
                : before.updatedBy(stamp);
    }
}
