package dev.lagoa.files;

import java.io.IOException;
import java.io.Serializable;

/** All that it takes to cut one file into rows and cells. */
sealed interface Dialect extends Serializable permits CsvDialect, SheetDialect, JsonDialect {
    RecordReader open(SourceFile file) throws IOException;

    /** For a person: "CSV, windows-1252, separated by ';'". */
    String describe();
}
