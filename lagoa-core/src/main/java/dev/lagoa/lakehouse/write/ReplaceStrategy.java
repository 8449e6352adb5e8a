package dev.lagoa.lakehouse.write;

import dev.lagoa.lakehouse.log.Revisions;
import java.util.List;
import java.util.Optional;

/** The new rows take the place of all the stored ones. */
final class ReplaceStrategy implements WriteStrategy {
    @Override
    public boolean accepts(List<String> key, Optional<String> cursor) {
        return key.isEmpty() && cursor.isEmpty();
    }

    @Override
    public boolean keepsRows() {
        return false;
    }

    @Override
    public Revisions afterRewrite(Revisions before, Optional<FileLoad> load, String stamp) {
        if (load.filter(FileLoad::keepsEveryContent).isPresent()) {
            return before;
        }
        return load.filter(FileLoad::keepsEveryFile).isPresent()
                ? before.correctedBy(stamp)
                : before.overwrittenBy(stamp);
    }
}
