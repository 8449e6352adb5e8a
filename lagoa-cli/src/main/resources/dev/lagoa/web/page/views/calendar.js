import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { card, empty, heading, iconButton, latestOnly, list, load, tableLink } from "../parts.js";
import { counted, locale, t } from "../words.js";

/** @type {Record<DayOff["scope"] | DayOff["kind"], import("../words.js").Phrase>} */
const WORDS = {
  national: "National",
  state: "State",
  municipal: "Municipal",
  own: "Own",
  public: "by law",
  bank: "bank",
  customary: "customary",
};

/** @param {Date} date @param {Intl.DateTimeFormatOptions} parts */
const write = (date, parts) => date.toLocaleDateString(locale, { ...parts, timeZone: "UTC" });

/** @param {HTMLElement} place @param {AbortSignal} signal */
export function calendarView(place, signal, asked = "") {
  const [facts, body] = [h("span"), h("div")];
  const nextYear = latestOnly(signal);
  const year = h("input", {
    id: "year",
    type: "number",
    min: "1583",
    max: "2999",
    "aria-label": t("Year"),
    change: () => move(0),
  });
  const back = iconButton(t("Previous year"), "left", () => move(-1));
  fill(
    place,
    heading(
      t("Calendar"),
      facts,
      back,
      year,
      iconButton(t("Next year"), "right", () => move(1)),
    ),
    body,
  );
  show(/^\d{4}$/.test(asked) ? Number(asked) : undefined);

  /** @param {number} years */
  function move(years) {
    if (!/^\d{1,5}$/.test(year.value)) return;
    year.value = String(Number(year.value) + years);
    history.replaceState(null, "", `#/calendar/${year.value}`);
    show(Number(year.value));
  }

  /** @param {number} [wanted] */
  function show(wanted) {
    const current = nextYear();
    fill(facts);
    year.value = String(wanted ?? "");
    load(body, current, async () => {
      const calendar = await call("calendar", { year: wanted }, current);
      year.value = String(calendar.year);
      fill(
        facts,
        counted(
          d3.sum(calendar.months, (month) => month.businessDays.length),
          "{0} business day",
          "{0} business days",
        ),
        " · ",
        counted(new Set(calendar.holidays.map((day) => day.date)).size, "{0} holiday", "{0} holidays"),
        " · ",
        calendar.table
          ? [t("the settings of"), " ", tableLink(calendar.table)]
          : t("the default settings, since the project has no calendar"),
      );
      const months = h(
        "div",
        "months",
        calendar.months.map((_, index) => month(calendar, index)),
      );
      return h("div", "year", months, holidays(calendar));
    });
  }
}

/** @param {CalendarView} calendar @param {number} index */
function month(calendar, index) {
  const { businessDays, fiscalYear, fiscalQuarter, fiscalMonth } = calendar.months[index];
  const first = new Date(Date.UTC(calendar.year, index, 1));
  const blanks = (first.getUTCDay() - calendar.firstWeekday + 7) % 7;
  const weekdays = d3.range(7).map((i) => {
    const date = d3.utcDay.offset(first, i - blanks);
    return h("span", { class: "weekday", title: write(date, { weekday: "long" }) }, write(date, { weekday: "narrow" }));
  });
  const days = d3.utcDays(first, d3.utcMonth.offset(first, 1)).map((date) => {
    const iso = date.toISOString().slice(0, 10);
    const names = calendar.holidays.filter((day) => day.date === iso).map((day) => day.name);
    const look = [
      "day",
      !businessDays.includes(date.getUTCDate()) && "off",
      names.length > 0 && "holiday",
      iso === calendar.today && "today",
    ];
    return h(
      "time",
      { class: look.filter(Boolean).join(" "), datetime: iso, title: names.join(" / ") },
      String(date.getUTCDate()),
    );
  });
  return h(
    "section",
    `card month quarter-${fiscalQuarter}`,
    h(
      "header",
      {},
      h("h2", {}, write(first, { month: "long" })),
      h("span", "muted", counted(businessDays.length, "{0} business day", "{0} business days")),
    ),
    h(
      "div",
      "days",
      weekdays,
      d3.range(blanks).map(() => h("span")),
      days,
    ),
    h(
      "footer",
      { title: t("Fiscal year, quarter and month") },
      t("FY {0} · Q{1} · month {2}", fiscalYear, fiscalQuarter, fiscalMonth),
    ),
  );
}

/** @param {CalendarView} calendar */
function holidays({ holidays }) {
  const lines = holidays.map((day) => [
    [
      h("span", "nowrap", write(new Date(day.date), { day: "numeric", month: "short" })),
      h("div", "muted", write(new Date(day.date), { weekday: "short" })),
    ],
    h("div", { title: day.basis }, day.name, h("div", "muted", `${t(WORDS[day.scope])}, ${t(WORDS[day.kind])}`)),
  ]);
  return card(t("Holidays"), lines.length ? list([t("Date"), t("Name")], lines) : empty("calendar", t("No holidays")));
}
