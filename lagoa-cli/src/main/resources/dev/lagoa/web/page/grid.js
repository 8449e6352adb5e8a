import { fill, h } from "./dom.js";
import { iconButton } from "./parts.js";
import { number, t } from "./words.js";

export const PAGE_ROWS = 100;

/** @typedef {{column?: string, descending: boolean, by: (column: string) => void}} Sorting */

/**
 * Rows as the server wrote them, numbered from `offset`.
 * @param {Heading[]} columns @param {Grid["rows"]} rows @param {number} offset @param {Sorting} [sorting]
 */
export function grid(columns, rows, offset, sorting) {
  const head = h(
    "tr",
    {},
    h("th", { class: "index", scope: "col" }),
    columns.map((column) => header(column, sorting)),
  );
  const body = rows.map((row, r) =>
    h(
      "tr",
      {},
      h("td", "index", number(offset + r + 1)),
      row.map((value, c) => cell(value, columns[c])),
    ),
  );
  return h(
    "div",
    { class: "grid", tabindex: "0", role: "region", "aria-label": t("Rows") },
    h("table", {}, h("thead", {}, head), h("tbody", {}, body)),
    !rows.length && h("p", "none", t("No rows")),
  );
}

/** @param {Heading} column @param {Sorting} [sorting] */
function header(column, sorting) {
  const label = [h("span", "name", column.name), h("span", "type", column.type)];
  const sortable = sorting && !/^(array|map|struct|binary|variant|interval)/.test(column.type);
  const order = sorting?.column === column.name && (sorting.descending ? "descending" : "ascending");
  return h(
    "th",
    { class: column.kind, scope: "col", "aria-sort": order, title: `${column.name}: ${column.type}` },
    sortable ? h("button", { click: () => sorting.by(column.name) }, label) : h("div", {}, label),
  );
}

/** @param {string | null} value @param {Heading} column */
function cell(value, column) {
  if (value === null) return h("td", `${column.kind} null`, "NULL");
  return h(
    "td",
    { class: column.kind, title: (value.length > 36 || value.includes("\n")) && value },
    value.replace(/\r?\n/g, "↵"),
  );
}

/** Its buttons stay from page to page, and so keep the focus. @param {(offset: number) => void} go */
export function pager(go) {
  let [at, next, last] = [0, 0, 0];
  const range = h("span", { role: "status" });
  const buttons = [
    iconButton(t("First page"), "first", () => go(0)),
    iconButton(t("Previous page"), "left", () => go(Math.max(0, at - PAGE_ROWS))),
    iconButton(t("Next page"), "right", () => go(next)),
    iconButton(t("Last page"), "last", () => go(last)),
  ];
  return {
    element: h("div", "pager", range, buttons),
    /** @param {number} offset @param {number} shown @param {number | null} total @param {boolean} more */
    show(offset, shown, total, more) {
      at = offset;
      // A page of very wide rows is cut short.
      next = offset + shown;
      last = Math.floor(Math.max(0, (total ?? 1) - 1) / PAGE_ROWS) * PAGE_ROWS;
      buttons[0].disabled = buttons[1].disabled = offset === 0;
      buttons[2].disabled = !more;
      buttons[3].disabled = !more || total === null;
      fill(range, shown > 0 && t("{0}–{1} of {2}", offset + 1, offset + shown, total ?? "…"));
    },
  };
}
