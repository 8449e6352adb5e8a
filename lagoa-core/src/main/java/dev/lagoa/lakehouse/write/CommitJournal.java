package dev.lagoa.lakehouse.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.log.CommitLog;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.log.TableChange;
import dev.lagoa.lakehouse.scan.TableCatalog;
import dev.lagoa.lakehouse.staging.WriteFailures;
import dev.lagoa.util.Json;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.slf4j.LoggerFactory;

/**
 * The commits of one {@link Transaction}, saved before the first is made. From then on they are decided: any process that
 * finds the journal makes those that are missing. Each can take only its own version, so none is made twice.
 */
public record CommitJournal(TableCatalog catalog, String location) {
    private static final String SUFFIX = ".json";

    /** The files of these writes must be in their tables' folders. */
    static CommitJournal write(TableCatalog catalog, List<StagedWrite> writes) {
        ArrayNode commits = Json.array();
        for (StagedWrite write : writes) {
            write.change()
                    .ifPresent(change -> commits.addObject()
                            .put("table", write.table())
                            .put("write", write.staging().id())
                            .put("onVersion", write.plan().baseVersion())
                            .put("onStamp", stampOf(write.plan().context.base()))
                            .set("change", change.json()));
        }
        CommitJournal journal = new CommitJournal(catalog, folderOf(catalog) + "/" + UUID.randomUUID() + SUFFIX);
        return WriteFailures.explained(catalog, writes.get(0).table(), () -> {
            // Keep the data files even if this write fails, since the journal may exist. If not, vacuum removes them.
            writes.forEach(write -> write.staging().promise());
            catalog.storage().write(journal.location, commits.toString());
            return journal;
        });
    }

    /** Makes the commits that any journal still waits for. */
    public static void finishAll(TableCatalog catalog) {
        List<String> journals = Uncheck.apply(catalog.storage()::names, folderOf(catalog));
        try {
            for (String name : journals) {
                if (name.endsWith(SUFFIX) && !name.startsWith(".")) {
                    new CommitJournal(catalog, folderOf(catalog) + "/" + name).finish();
                }
            }
        } catch (IOException | RuntimeException e) {
            throw LagoaException.of(
                    e, "UNFINISHED_BUILD", catalog, Failures.explain(e).detail());
        }
    }

    void delete() {
        try {
            catalog.storage().deleteTree(location);
        } catch (IOException e) {
            // Its commits are made, and whoever finds it next removes it.
            LoggerFactory.getLogger(CommitJournal.class).debug("Could not remove {}", location, e);
        }
    }

    private void finish() throws IOException {
        JsonNode commits;
        try (InputStream in = catalog.storage().open(location)) {
            commits = Json.mapper().readTree(in);
        } catch (FileNotFoundException | NoSuchFileException finishedMeanwhile) {
            return;
        }
        for (JsonNode commit : commits) {
            make(commit);
        }
        delete();
    }

    /** Skips a table that has a later version. That is this commit, or another writer's, which the next build will notice. */
    private void make(JsonNode commit) throws IOException {
        String table = commit.path("table").asText();
        long version = commit.path("onVersion").asLong();
        Optional<StoredTable> base = catalog.find(table);
        if (StoredTable.versionOf(base) != version
                || !stampOf(base).equals(commit.path("onStamp").asText())) {
            return;
        }
        CommitLog log = catalog.logOf(catalog.spellingOf(table));
        TableChange change = TableChange.read(commit.path("change"), log.tableLocation(), base);
        for (DataFile file : change.added()) {
            if (!catalog.storage().exists(file.location())) {
                return;
            }
        }
        try {
            String write = commit.path("write").asText();
            change.commit(catalog.kernel(), log.tableLocation(), write, base);
        } catch (RuntimeException failure) {
            if (log.writeOf(version + 1).isEmpty()) {
                throw failure;
            }
        }
        catalog.engines().tableChanged(log.tableLocation());
    }

    private static String stampOf(Optional<StoredTable> table) {
        return table.map(stored -> stored.log().stamp(stored.version())).orElse("");
    }

    private static String folderOf(TableCatalog catalog) {
        return catalog.stagingLocation().replaceFirst("_staging$", "_commits");
    }
}
