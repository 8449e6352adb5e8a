package dev.lagoa.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.files.FileListing;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.write.StagedWrite;
import dev.lagoa.lakehouse.write.WriteOptions;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.apache.spark.sql.types.StructType;

/** A source that is files: one, a folder or a pattern. */
public record FileConnector(SourceSpec spec) implements Connector {
    @Override
    public Listing list(Lakehouse lakehouse, WriteOptions options, JsonNode savedState) {
        // A table that keeps its rows may have an empty folder, unless its paths are new and so may be mistyped.
        boolean mayBeEmpty = !options.replaces()
                && SourceState.read(savedState)
                        .filter(state -> state.paths().equals(SourceState.digestOfPaths(spec)))
                        .isPresent();
        return new Files(
                mayBeEmpty ? SourceFiles.listIfAny(spec, lakehouse) : SourceFiles.list(spec, lakehouse), lakehouse);
    }

    @Override
    public Optional<SourceSpec> files() {
        return Optional.of(spec);
    }

    @Override
    public boolean grows() {
        return spec.paths().stream()
                .anyMatch(path -> path.contains("*") || !FileListing.isDataFile(FilenameUtils.getName(path)));
    }

    private record Files(SourceFiles files, Lakehouse lakehouse) implements Listing {
        @Override
        public String digest() {
            return files.digest();
        }

        @Override
        public StructType columnsAfter(Load load) {
            return SourceLoad.columnsAfter(request(load), files, lakehouse);
        }

        @Override
        public StagedWrite stage(Load load) {
            return SourceLoad.stage(request(load), files, lakehouse);
        }

        private LoadRequest request(Load load) {
            return new LoadRequest(load.table(), files.spec(), load.options(), load.kind(), load.notes());
        }
    }
}
