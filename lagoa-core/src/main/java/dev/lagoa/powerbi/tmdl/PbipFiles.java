package dev.lagoa.powerbi.tmdl;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.lagoa.calendar.text.Phrase;
import dev.lagoa.powerbi.SemanticModel;
import java.util.Map;

/** The JSON files of a Power BI project: what makes a folder a model, and a report with one empty page. */
public final class PbipFiles {
    private static final String SCHEMAS = "https://developer.microsoft.com/json-schemas/fabric/";
    private static final Phrase FIRST_PAGE = Phrase.of("Página 1|Page 1|Página 1");

    // The schema allows a report with no theme, but Desktop is reported to draw nothing for one.
    private static final String THEME_REFERENCE = """
            "themeCollection": {
                "baseTheme": {
                  "name": "Lagoa",
                  "reportVersionAtImport": {"visual": "2.0.0", "page": "2.0.0", "report": "3.0.0"},
                  "type": "SharedResources"
                }
              },
              "resourcePackages": [
                {
                  "name": "SharedResources",
                  "type": "SharedResources",
                  "items": [{"name": "Lagoa", "path": "BaseThemes/Lagoa.json", "type": "BaseTheme"}]
                }
              ]""";
    private static final String THEME = """
            {
              "name": "Lagoa",
              "dataColors": ["#0B7285", "#E8890C", "#364FC7", "#5C940D", "#C2255C", "#7048E8", "#868E96", "#9C6644"],
              "foreground": "#212529",
              "background": "#FFFFFF",
              "tableAccent": "#0B7285"
            }
            """;

    private PbipFiles() {}

    static String shortcut(String reportFolder) {
        return document(
                "pbip/pbipProperties/1.0.0",
                "\"version\": \"1.0\"",
                "\"artifacts\": [{\"report\": {\"path\": " + quoted(reportFolder) + "}}]");
    }

    /** The files beside a model's {@code definition} folder. */
    public static Map<String, String> model(SemanticModel model) {
        return Map.of(
                ".platform", platform("SemanticModel", model.name()),
                "definition.pbism",
                        document(
                                "item/semanticModel/definitionProperties/1.0.0",
                                "\"version\": \"4.0\"",
                                "\"settings\": {}"));
    }

    /** The files of a report on the model in a sibling folder. */
    public static Map<String, String> report(SemanticModel model, String modelFolder) {
        return Map.of(
                ".platform",
                platform("Report", model.name()),
                "definition.pbir",
                document(
                        "item/report/definitionProperties/2.0.0",
                        "\"version\": \"4.0\"",
                        "\"datasetReference\": {\"byPath\": {\"path\": " + quoted("../" + modelFolder) + "}}"),
                "definition/version.json",
                document("item/report/definition/versionMetadata/1.0.0", "\"version\": \"2.0.0\""),
                "definition/report.json",
                document("item/report/definition/report/3.0.0", THEME_REFERENCE),
                "StaticResources/SharedResources/BaseThemes/Lagoa.json",
                THEME,
                "definition/pages/pages.json",
                document(
                        "item/report/definition/pagesMetadata/1.0.0",
                        "\"pageOrder\": [\"page1\"]",
                        "\"activePageName\": \"page1\""),
                "definition/pages/page1/page.json",
                document(
                        "item/report/definition/page/2.0.0",
                        "\"name\": \"page1\"",
                        "\"displayName\": " + quoted(FIRST_PAGE.in(model.language())),
                        "\"displayOption\": \"FitToPage\"",
                        "\"width\": 1280",
                        "\"height\": 720"));
    }

    private static String platform(String type, String name) {
        return document(
                "gitIntegration/platformProperties/2.0.0",
                "\"metadata\": {\"type\": " + quoted(type) + ", \"displayName\": " + quoted(name) + "}",
                "\"config\": {\"version\": \"2.0\", \"logicalId\": " + quoted(TmdlText.stableId(type, name)) + "}");
    }

    private static String document(String schema, String... members) {
        return "{\n  \"$schema\": " + quoted(SCHEMAS + schema + "/schema.json") + ",\n  "
                + String.join(",\n  ", members) + "\n}\n";
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
