import { call, Failure } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { empty, failure, heading, loading, notice } from "../parts.js";
import { duration, t } from "../words.js";
import { sqlEditor } from "./editor.js";
import { result } from "./result.js";

/** Made once, so that a query runs on, and its result stays, while other views are shown. @type {ReturnType<typeof workbench> | undefined} */
let bench;
/** @type {string | undefined} */
let requested;

/** @param {HTMLElement} place */
export function sqlView(place) {
  bench ??= workbench(place);
  fill(place, bench.parts);
  bench.enter(requested);
  requested = undefined;
}

/** Opens the editor and runs a query in it. Undo brings back what it held. @param {string} sql */
export function openQuery(sql) {
  requested = sql;
  location.hash = "#/sql";
}

/** @param {HTMLElement} place */
function workbench(place) {
  /** @type {AbortController | undefined} */
  let running;
  const runButton = h(
    "button",
    { id: "run", class: "primary", click: run },
    icon("play"),
    t("Run"),
    h("kbd", {}, "Ctrl+Enter"),
  );
  const cancelButton = h(
    "button",
    { id: "cancel", hidden: true, click: () => running?.abort() },
    icon("stop"),
    t("Cancel"),
  );
  const writing = h("div", "card editor");
  const output = h(
    "div",
    "card fills output",
    empty(
      "sql",
      t("Results appear here"),
      t("Ctrl+Enter runs the text, or the part that is selected. Ctrl+Space completes a name."),
    ),
  );
  const parts = [
    heading(
      "SQL",
      t("Spark SQL on the lakehouse. Views and settings last until Lagoa stops."),
      cancelButton,
      runButton,
    ),
    writing,
    output,
  ];
  fill(place, parts);
  const { editor, markError, clearError } = sqlEditor(writing, run);

  async function run() {
    const text = editor.getValue();
    const selected = editor.listSelections().length === 1 && editor.somethingSelected();
    const sql = selected ? editor.getSelection() : text;
    const start = selected ? editor.indexFromPos(editor.getCursor("from")) : 0;
    if (running || !sql.trim()) return;
    editor.closeHint();
    clearError();
    const { signal } = (running = new AbortController());
    const clock = showRunning();
    try {
      fill(output, result(await call("sql", { sql }, signal)));
    } catch (error) {
      fill(output, h("div", "failed", signal.aborted ? notice("warn", t("Cancelled.")) : failure(error)));
      if (error instanceof Failure && error.at !== null && editor.getValue() === text)
        markError(start + error.at, error.message);
    }
    clearInterval(clock);
    if (document.activeElement === cancelButton) editor.focus();
    running = undefined;
    runButton.ariaDisabled = null;
    cancelButton.hidden = true;
  }

  function showRunning() {
    const started = Date.now();
    const elapsed = h("span", { "aria-hidden": "true" });
    const waiting = loading(t("Running…"));
    waiting.append(elapsed);
    fill(output, waiting);
    runButton.ariaDisabled = "true";
    cancelButton.hidden = false;
    return setInterval(() => fill(elapsed, duration(Math.round((Date.now() - started) / 1000) * 1000)), 1000);
  }

  return {
    parts,
    /** @param {string} [sql] */
    enter(sql) {
      editor.refresh();
      editor.focus();
      if (sql === undefined) return;
      editor.setValue(sql);
      run();
    },
  };
}
