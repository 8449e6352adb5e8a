package dev.lagoa.cli;

import dev.lagoa.cli.resident.Resident;
import dev.lagoa.engine.duckdb.SpareDuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jline.utils.Signals;

/** The resident process, as a client starts it. */
public final class ResidentMain {
    private ResidentMain() {}

    /** Takes the path of its socket. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Optional<Resident> resident = Resident.at(Path.of(args[0]));
        if (resident.isPresent()) {
            new Thread(() -> takeSignals(resident.get())).start();
            String givenZone = System.getProperty("user.timezone", "");
            try (SpareDuckDb spare = new SpareDuckDb()) {
                Resident.Commands commands = (request, invocation) -> Main.runBesideOthers(request, invocation, spare);
                resident.get().serve(commands, () -> clock(givenZone), new IdleChores(commands));
            }
        }
        System.exit(0);
    }

    private static void takeSignals(Resident resident) {
        // Where it has no session of its own, the terminal's signals are meant for a client.
        Stream.of("INT", "HUP", "TSTP").forEach(signal -> Signals.register(signal, () -> {}));
        Signals.register("TERM", resident::terminate);
    }

    /** Java reads the machine's zone once, and a laptop may have travelled since. */
    private static synchronized Clock clock(String givenZone) {
        System.setProperty("user.timezone", givenZone);
        TimeZone.setDefault(null);
        return Clock.system(ZoneId.systemDefault());
    }
}
