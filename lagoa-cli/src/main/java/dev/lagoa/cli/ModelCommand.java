package dev.lagoa.cli;

import picocli.CommandLine.Command;

@Command(name = "model")
final class ModelCommand {}
