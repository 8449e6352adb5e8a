package dev.lagoa.lakehouse.write;

import dev.lagoa.lakehouse.log.Revisions;
import java.util.Optional;

/** The new rows take the place of all the stored ones. */
final class ReplaceStrategy implements WriteStrategy {

    @Override
    public boolean keepsRows() {
        return false;
    }

    @Override
    public Revisions revisionsAfterOverwrite(Revisions before, Optional<LedgerUpdate> load, String stamp) {
        if (load.filter(LedgerUpdate::keepsEveryContent).isPresent()) {
            return before;
        }
        return load.filter(LedgerUpdate::keepsEveryFile).isPresent()
                ? before.correctedBy(stamp)
                : before.overwrittenBy(stamp);
    }
}
