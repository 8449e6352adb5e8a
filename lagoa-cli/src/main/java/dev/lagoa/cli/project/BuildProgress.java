package dev.lagoa.cli.project;

import dev.lagoa.build.tables.BuildListener;
import java.io.PrintWriter;

/** Prints a build's steps as they happen. */
record BuildProgress(PrintWriter err) implements BuildListener {
    @Override
    public void started(String table, String reason) {
        err.println("Building " + table + (reason.equals("new") ? "" : " (" + reason + ")"));
    }

    @Override
    public void note(String table, String note) {
        err.println("  " + table + ": " + note);
    }

    @Override
    public void warning(String warning) {
        err.println("Warning: " + warning);
    }
}
