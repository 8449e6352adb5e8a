package dev.lagoa.cli;

import picocli.CommandLine.Command;

@Command(name = "holidays")
final class HolidaysCommand {}
