package dev.lagoa.files;

/** One file's share of a table's column. */
record FileColumn(FileSurvey survey, int index) {
    ColumnProfile profile() {
        return survey.columns().get(index);
    }
}
