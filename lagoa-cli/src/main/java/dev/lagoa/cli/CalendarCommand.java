package dev.lagoa.cli;

import picocli.CommandLine.Command;

@Command(name = "calendar")
final class CalendarCommand {}
