package dev.lagoa.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.write.FileLoad;
import dev.lagoa.lakehouse.write.StagedWrite;
import dev.lagoa.lakehouse.write.WriteOptions;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;

/** Where a source's rows come from. A new kind of source implements this, and the reader of {@code lagoa.yaml} names it. */
public interface Connector {
    /**
     * Which table to load, and how.
     *
     * @param notes is told what the user should know, such as lines that were left out
     */
    record Load(String table, WriteOptions options, LoadRequest.Kind kind, Consumer<String> notes) {}

    /** What the source holds at one moment. */
    interface Listing {
        /** The same for two listings only if they would give the same rows. */
        String digest();

        /** The columns that a load would leave the table with. It writes nothing. */
        StructType columnsAfter(Load load);

        /** Stages the rows that are new. The state that it puts in the {@link FileLoad} is committed with them. */
        StagedWrite stage(Load load);
    }

    /** @param savedState what the table's last load saved, which only this connector reads; a missing node if there is none */
    Listing list(Lakehouse lakehouse, WriteOptions options, JsonNode savedState);

    /** Its files, if it reads any, for the page to watch and for publishing to upload. */
    default Optional<SourceSpec> files() {
        return Optional.empty();
    }

    /** Whether it gains rows bit by bit, as a folder does, even when its table is replaced each time. */
    boolean grows();
}
