package dev.lagoa.cli;

import picocli.CommandLine.Command;

@Command(name = "init")
final class InitCommand {}
