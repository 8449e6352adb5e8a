import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { grid, pager } from "../grid.js";
import { failure, latestOnly, loading } from "../parts.js";

/** A table's rows, a page at a time. @param {TableView} table @param {AbortSignal} signal */
export function preview(table, signal) {
  const rows = h("div", "rows", loading());
  const pages = pager(show);
  const nextPage = latestOnly(signal);
  /** @type {import("../grid.js").Sorting} */
  const sorting = {
    descending: false,
    by(column) {
      const again = sorting.column === column;
      sorting.column = again && sorting.descending ? undefined : column;
      sorting.descending = again && !sorting.descending;
      show(0);
    },
  };

  /** @param {number} offset */
  async function show(offset) {
    const current = nextPage();
    rows.ariaBusy = "true";
    try {
      const { column: sort, descending } = sorting;
      const page = await call("preview", { table: table.name, offset, sort, descending }, current);
      const left = rows.firstElementChild?.scrollLeft ?? 0;
      const focused = [...rows.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
      fill(rows, grid(page.grid.columns, page.grid.rows, offset, sorting)).firstElementChild?.scrollTo(left, 0);
      rows.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
      pages.show(offset, page.grid.rows.length, page.total, page.grid.more);
    } catch (error) {
      if (current.aborted) return;
      fill(rows, h("div", "failed", failure(error)));
    }
    rows.ariaBusy = null;
  }

  show(0);
  return h("div", "card fills", rows, h("footer", {}, pages.element));
}
