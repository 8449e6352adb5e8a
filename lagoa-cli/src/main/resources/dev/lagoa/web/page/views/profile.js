import { call } from "../api.js";
import { h } from "../dom.js";
import { load, loading } from "../parts.js";
import { number, percent, rows, t } from "../words.js";

/** A browser has six connections to a server, and the rest of the page needs some. */
const AT_ONCE = 2;

/** A card for each column, filled as its counts arrive. @param {TableView} table @param {AbortSignal} signal */
export function profile(table, signal) {
  const columns = table.columns.map((column) => ({ column, place: h("div", "facts", loading()) }));
  const waiting = columns.values();
  const work = async () => {
    for (const { column, place } of waiting) {
      if (signal.aborted) return;
      await load(place, signal, async () =>
        facts(await call("profile", { table: table.name, column: column.name }, signal)),
      );
    }
  };
  d3.range(AT_ONCE).forEach(work);
  const cards = columns.map(({ column, place }) =>
    h(
      "section",
      "card",
      h(
        "h2",
        { title: `${column.name}: ${column.type}` },
        h("span", "clip", column.name),
        h("span", "type clip", column.type),
      ),
      place,
    ),
  );
  return h("div", "profiles", cards);
}

/** @param {Profile} column */
function facts(column) {
  /** @param {string} label @param {string | null} value */
  const fact = (label, value) =>
    h("div", {}, h("dt", {}, label), h("dd", { class: "clip", title: value }, value ?? "–"));
  const nulls = column.nulls ? `${number(column.nulls)} (${percent(column.nulls / column.rows)})` : "0";
  return [
    column.ranges ? histogram(column.bars) : commonest(column.bars),
    h(
      "dl",
      {},
      fact(t("Nulls"), nulls),
      fact(t("Distinct"), column.distinct === null ? null : number(column.distinct)),
      fact(t("Minimum"), column.min),
      fact(t("Maximum"), column.max),
    ),
  ];
}

/** @param {Profile["bars"]} bars */
function histogram(bars) {
  const last = bars[bars.length - 1];
  const most = Math.max(...bars.map((bar) => bar.count));
  const hints = bars.map(
    (bar) => `${bar.to === null ? bar.from : t("From {0}, below {1}", bar.from, bar.to)}: ${rows(bar.count)}`,
  );
  const columns = bars.map((bar, i) =>
    h("div", { title: hints[i] }, bar.count > 0 && sized("height", bar.count / most)),
  );
  return h(
    "div",
    "spread",
    h("div", { class: "histogram", role: "img", "aria-label": hints.join("; ") }, columns),
    h("div", "axis", h("span", "clip", bars[0].from), h("span", "clip", last.to ?? last.from)),
  );
}

/** @param {Profile["bars"]} bars */
function commonest(bars) {
  const lines = bars.map((bar) =>
    h(
      "li",
      { title: `${bar.from}: ${rows(bar.count)}` },
      sized("width", bar.count / bars[0].count),
      h("span", "clip", bar.from || '""'),
      h("span", "muted", number(bar.count)),
    ),
  );
  return h("ol", { class: "spread commonest", "aria-label": t("Commonest values") }, lines);
}

/** @param {"width" | "height"} side @param {number} share */
function sized(side, share) {
  const bar = h("div", "bar");
  bar.style[side] = `${100 * share}%`;
  return bar;
}
