/**
 * What a data file holds, and its rows on either engine.
 *
 * <p>Each format has a {@code RecordReader} that gives rows of untyped {@code Cells}. The {@code Surveyor} finds a
 * file's header, its closing notes and what each column's values could be. {@code ColumnTyper} settles the types, and
 * a {@code PieceReader} turns a stretch of the file into typed values, or fails. That one reader feeds both DuckDB and
 * Spark, so the two cannot disagree about a file.
 */
@NullMarked
package dev.lagoa.files;

import org.jspecify.annotations.NullMarked;
