package dev.lagoa.cli;

import picocli.CommandLine.Command;

@Command(name = "load")
final class LoadCommand {}
