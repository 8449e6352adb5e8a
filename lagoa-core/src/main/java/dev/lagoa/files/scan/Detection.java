package dev.lagoa.files.scan;

import dev.lagoa.engine.rows.Rows;
import java.util.List;

/**
 * What a source's files hold, from reading all of them.
 *
 * @param files a line for each file: its format, where its header is, how many rows it has
 * @param conventions for each column, how its values are written ("decimal comma", "day first"), or empty
 * @param notes the lines left out, and anything else that a load would report
 */
public record Detection(Rows rows, long rowCount, List<String> files, List<String> conventions, List<String> notes) {}
