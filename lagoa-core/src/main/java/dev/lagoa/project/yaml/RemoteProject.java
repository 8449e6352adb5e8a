package dev.lagoa.project.yaml;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.TextFiles;
import dev.lagoa.files.Urls;
import dev.lagoa.project.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A project at a Hadoop URL. Its settings, queries and holidays are copied here; its sources stay where they are. */
record RemoteProject(String url, Path copy) {
    void download() throws IOException {
        if (!Urls.filesIn(url).contains(Project.FILE)) {
            throw LagoaException.of("NO_PROJECT.AT_URL", Project.FILE, url);
        }
        fetch(Project.FILE);
        for (String name : Urls.filesIn(url + "/tables")) {
            if (name.toLowerCase(Locale.ROOT).endsWith(".sql")) {
                fetch("tables/" + name);
            }
        }
        Optional<YamlNode> holidays = YamlNode.parse(Project.FILE, TextFiles.read(copy.resolve(Project.FILE)))
                .get("calendar")
                .flatMap(calendar -> calendar.get("holidays_file"));
        if (holidays.isPresent()) {
            fetchHolidays(holidays.get());
        }
    }

    private void fetchHolidays(YamlNode setting) throws IOException {
        String name = setting.text().replace('\\', '/');
        if (!copy.resolve(name).normalize().startsWith(copy)) {
            throw setting.error("INVALID_PROJECT.HOLIDAYS_FILE_OUTSIDE");
        }
        fetch(name);
    }

    private void fetch(String name) throws IOException {
        Path file = copy.resolve(name).normalize();
        Files.createDirectories(file.resolveSibling(""));
        try (InputStream in = Urls.open(url + "/" + name)) {
            Files.copy(in, file);
        }
    }
}
