package dev.lagoa.fabric;

import dev.lagoa.powerbi.tmdl.CalendarSetup;
import java.util.Optional;
import java.util.SortedMap;

/** Configures the calendar table of a model that is already in Fabric. */
public final class LiveCalendar {
    private LiveCalendar() {}

    public static CalendarSetup.Result apply(
            Cloud cloud, String workspaceName, String modelName, Optional<String> table, boolean dryRun) {
        Workspace workspace = new Workspace(cloud, workspaceName);
        Workspace.Item model = workspace.require(Workspace.Kind.MODEL, modelName);
        Definition live = workspace.definition(model);
        SortedMap<String, String> files = live.tmdl();
        CalendarSetup.Result result = CalendarSetup.apply(files, table);
        if (!dryRun && !result.changedFiles().isEmpty()) {
            files.putAll(result.changedFiles());
            workspace.update(model, live.withTmdl(files));
        }
        return result;
    }
}
