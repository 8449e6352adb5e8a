package dev.lagoa.web.views;

import dev.lagoa.build.Build;
import dev.lagoa.build.tables.BuildListener;
import dev.lagoa.build.tables.BuildOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.project.Project;
import dev.lagoa.project.yaml.ProjectReader;
import dev.lagoa.runs.CancellableWait;
import dev.lagoa.runs.Runs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

/** A project's folder and lakehouse, and the engines of one piece of work on them. */
public record Site(Path folder, String location, Engines engines) {
    public Site on(Engines share) {
        return new Site(folder, location, share);
    }

    public Lakehouse lakehouse() {
        return Lakehouse.open(location, engines);
    }

    /** As its files are now. A folder with only a lakehouse has none. */
    Optional<Project> project() {
        return Files.exists(folder.resolve(Project.FILE))
                ? Optional.of(ProjectReader.read(folder, ZoneId.systemDefault()))
                : Optional.empty();
    }

    public Build build(Project project, BuildListener listener) {
        return new Build(project, lakehouse(), engines, BuildOptions.on(LocalDate.now(project.zone())), listener);
    }

    /** The wait for another program's build can be cancelled too. */
    public Runs runs() {
        return new Runs(folder, new CancellableWait() {
            @Override
            public Instant now() {
                return CancellableWait.REAL.now();
            }

            @Override
            public void sleep(Duration time) {
                engines.checkNotCancelled();
                CancellableWait.REAL.sleep(time);
            }
        });
    }
}
