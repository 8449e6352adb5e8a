package dev.lagoa.files.schema;

import dev.lagoa.files.survey.ColumnProfile;
import dev.lagoa.files.survey.FileSurvey;

/** One column of one file. */
record FileColumn(FileSurvey survey, int index) {
    ColumnProfile profile() {
        return survey.columns().get(index);
    }
}
