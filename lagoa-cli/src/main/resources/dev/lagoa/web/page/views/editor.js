import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { store, subscribe } from "../store.js";
import { t } from "../words.js";
import { identifier, offers } from "./completion.js";

/** The SQL editor, in an element that is on the page. @param {HTMLElement} place @param {() => void} run */
export function sqlEditor(place, run) {
  /** @type {Names} */
  let names = { tables: {}, functions: [] };
  /** @type {{clear(): void}[]} */
  let marks = [];
  const editor = CodeMirror(place, {
    value: sessionStorage.getItem("sql") ?? "",
    mode: "text/x-sparksql",
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    placeholder: "SELECT * FROM …",
    screenReaderLabel: t("SQL editor"),
    extraKeys: {
      "Ctrl-Enter": run,
      "Cmd-Enter": run,
      "Ctrl-Space": complete,
      "Ctrl-/": "toggleComment",
      "Cmd-/": "toggleComment",
      // Tab moves on, as everywhere else on the page.
      Tab: false,
      "Shift-Tab": false,
    },
  });

  function complete() {
    editor.showHint({ hint: hints, completeSingle: false });
  }

  /** @returns {CodeHints | undefined} */
  function hints() {
    const to = editor.getCursor();
    const before = editor.getRange({ line: 0, ch: 0 }, to).slice(-200);
    const word = /[\p{L}\p{N}_]*$/u.exec(before)?.[0] ?? "";
    const found = offers(names, editor.getValue(), before.slice(0, before.length - word.length), word);
    // After a whole word, Enter must start a line.
    if (found.some((offer) => offer.name.toLowerCase() === word.toLowerCase())) return undefined;
    const list = found.map(({ name, text, note }) => ({
      text,
      /** @param {HTMLElement} item */
      render: (item) =>
        fill(item, h("span", "clip", name), h("span", "type clip", note === "table" ? t("table") : note)),
    }));
    return { list, from: { line: to.line, ch: to.ch - word.length }, to };
  }

  function clearError() {
    marks.forEach((mark) => mark.clear());
    marks = [];
  }

  editor.on("changes", () => {
    clearError();
    sessionStorage.setItem("sql", editor.getValue().slice(0, 1_000_000));
  });
  editor.on("inputRead", (_, change) => {
    const inCode = !/string|comment|number/.test(editor.getTokenAt(editor.getCursor()).type ?? "");
    const typed = editor.getLine(editor.getCursor().line).slice(0, editor.getCursor().ch);
    if (change.origin === "+input" && inCode && !editor.state.completionActive && /([\p{L}_]{2}|\.)$/u.test(typed))
      complete();
  });

  let revision = "";
  subscribe(() => {
    if (!store.status || store.status.revision === revision) return;
    revision = store.status.revision;
    // Without names the editor only completes less.
    readNames().catch(() => {});
  });

  async function readNames() {
    const [known] = Object.keys(names.tables);
    names = await call("names");
    const [first] = Object.keys(names.tables);
    // Spark takes seconds over its first table, and can spend them while the first query is typed.
    if (first && !known) await call("sql", { sql: `SELECT * FROM ${identifier(first)} LIMIT 0` });
  }

  return {
    editor,
    clearError,
    /** Underlines the word at an offset, and says below its line what is wrong. @param {number} at @param {string} message */
    markError(at, message) {
      const text = editor.getValue();
      const start = Math.min(at, text.trimEnd().length - 1);
      const length = /^(`[^`]*`|[\p{L}\p{N}_.]+)/u.exec(text.slice(start))?.[0].length ?? 1;
      const from = editor.posFromIndex(start);
      marks = [
        editor.markText(from, editor.posFromIndex(start + length), { className: "wrong" }),
        editor.addLineWidget(
          from.line,
          h(
            "div",
            "wrong-note",
            message
              .split("\n")
              .find(Boolean)
              ?.replace(/ ?SQLSTATE.*/, ""),
          ),
        ),
      ];
      editor.scrollIntoView(from, 60);
    },
  };
}
