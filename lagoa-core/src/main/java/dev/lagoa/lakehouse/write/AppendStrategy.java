package dev.lagoa.lakehouse.write;

import dev.lagoa.lakehouse.log.LoadedFile;
import dev.lagoa.lakehouse.log.Revisions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The new rows are added to the stored ones. */
final class AppendStrategy implements WriteStrategy {
    @Override
    public boolean accepts(List<String> key, Optional<String> cursor) {
        return cursor.isEmpty();
    }

    @Override
    public boolean conflicts(FileLoad load, Map<String, LoadedFile> loaded) {
        return !load.isApartFrom(loaded);
    }

    @Override
    public Revisions afterRewrite(Revisions before, Optional<FileLoad> load, String stamp) {
        return load.filter(FileLoad::keepsEveryFile).isPresent() ? before.correctedBy(stamp) : before.updatedBy(stamp);
    }
}
