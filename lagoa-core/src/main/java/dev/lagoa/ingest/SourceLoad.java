package dev.lagoa.ingest;

import dev.lagoa.files.SourceSpec;
import dev.lagoa.files.scan.Detection;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.scan.Retyping;
import dev.lagoa.lakehouse.write.Batch;
import dev.lagoa.lakehouse.write.StagedWrite;
import dev.lagoa.lakehouse.write.WriteMode;
import dev.lagoa.lakehouse.write.WriteOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** Writes a source's rows beside its table, for the caller to check and commit. */
public final class SourceLoad {
    private SourceLoad() {}

    /** Loads as a command does. */
    public static StagedWrite stage(
            String table, SourceSpec source, WriteOptions options, Lakehouse lakehouse, Consumer<String> notes) {
        LoadRequest request = new LoadRequest(table, source, options, LoadRequest.Kind.COMMAND, notes);
        return stage(request, SourceFiles.list(source, lakehouse), lakehouse);
    }

    public static StagedWrite stage(LoadRequest given, SourceFiles files, Lakehouse lakehouse) {
        Lakehouse.checkTableName(given.table());
        // A file that is read a second time has nothing new to report.
        Set<String> told = new HashSet<>();
        LoadRequest request = new LoadRequest(given.table(), given.source(), given.options(), given.kind(), note -> {
            if (told.add(note)) {
                given.note(note);
            }
        });
        files.notes().forEach(request::note);
        EarlierLoads earlierLoads = new EarlierLoads(request, files, lakehouse);
        if (earlierLoads.modeChanged() && !request.options().replaces()) {
            if (!files.entries().isEmpty() && earlierLoads.filesHoldEverything()) {
                request.note("its mode, key or cursor changed, so its files are loaded again");
                return stage(request.afresh(), files, lakehouse);
            }
            request.note(
                    "its mode, key or cursor changed, which the stored rows cannot follow, since its files no longer hold them all");
        }
        return switch (request.options().mode()) {
            case REPLACE -> new ReplaceLoad(request, files, earlierLoads, lakehouse).stage();
            case APPEND -> new AppendLoad(request, files, earlierLoads, lakehouse).stage();
            case MERGE -> new MergeLoad(request, files, earlierLoads, lakehouse).stage();
        };
    }

    /** Reads the files through as a load would, and writes nothing. */
    public static Detection detect(LoadRequest request, SourceFiles files, Lakehouse lakehouse) {
        Detection found = new EarlierLoads(request, files, lakehouse)
                .reader(files.entries(), !request.options().replaces())
                .detect();
        return new Detection(
                found.rows(),
                found.rowCount(),
                found.files(),
                found.conventions(),
                Stream.concat(files.notes().stream(), found.notes().stream()).toList());
    }

    /** The columns that a load would leave the table with. It writes nothing. */
    static StructType columnsAfter(LoadRequest request, SourceFiles files, Lakehouse lakehouse) {
        StructType found = files.entries().isEmpty()
                ? new StructType()
                : detect(request, files, lakehouse).rows().schema();
        Batch batch = Batch.of(found, List.of());
        if (request.options().replaces()) {
            return lakehouse.schemaAfter(request.table(), batch, request.options());
        }
        Optional<Retyping> retyping = new EarlierLoads(request, files, lakehouse).retypingFor(found);
        WriteOptions options = found.isEmpty() ? WriteOptions.of(WriteMode.APPEND) : request.options();
        return lakehouse.schemaAfter(request.table(), batch.retyping(retyping), options);
    }
}
