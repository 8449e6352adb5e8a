import { cancel } from "../api.js";
import { fill, h, refresh } from "../dom.js";
import { graph } from "../graph.js";
import { icon } from "../icons.js";
import { badge, card, empty, failure, heading, loading, tableUrl } from "../parts.js";
import { checksSummary, stateOf, stepOf } from "../states.js";
import { build, store, subscribe } from "../store.js";
import { counted, engineName, moment, rows, t } from "../words.js";
import { buildFailures, buildSteps, history } from "./builds.js";

/** @param {HTMLElement} place @param {AbortSignal} signal */
export function projectView(place, signal) {
  const [title, subtitle, watching] = [h("span"), h("span"), h("span")];
  const [alerts, reports] = [h("div", "stack"), h("div", "pair")];
  const lineage = graph({ width: 184, gap: 64 }, signal);
  const lineageCard = card(t("From files to model"), lineage.element);
  const progress = h("progress", { "aria-label": t("Build progress") });
  const button = h("button", { id: "build", class: "primary", click: buildOrCancel });
  fill(place, heading(title, subtitle, watching, progress, button), alerts, lineageCard, reports);

  subscribe(() => {
    const { project, status } = store;
    const live = status?.build;
    button.hidden = !project?.hasProject;
    lineageCard.hidden = !project?.tables.length;
    progress.hidden = !live?.running;
    if (!project) return refresh(alerts, store.failure ? failure(store.failure) : loading());

    refresh(title, project.name);
    refresh(
      subtitle,
      counted(project.tables.length, "{0} table", "{0} tables"),
      project.hasProject && !project.problem && [" · ", nextRun(project)],
    );
    refresh(watching, status?.watching && badge(t("Builds when a file is saved"), "good"));
    refresh(button, live?.running ? [icon("stop"), t("Cancel")] : [icon("play"), t("Build")]);
    button.className = live?.running ? "" : "primary";
    progress.max = project.tables.filter((table) => table.kind !== "other").length + 1;
    progress.value = live?.steps.filter((step) => step.status !== "building").length ?? 0;
    refresh(
      alerts,
      !project.hasProject &&
        h(
          "div",
          "card",
          empty(
            "file",
            t("This folder is not a project yet"),
            t("Run 'lagoa init' to write a lagoa.yaml for its data files."),
          ),
        ),
      Boolean(store.failure) && !store.lost && failure(store.failure),
      project.problem && project.problem.message !== live?.failure?.message && failure(project.problem),
      live && buildFailures(live),
    );
    lineage.show(nodes(project), edges(project));
    refresh(reports, live && buildSteps(live), project.hasProject && history(project.runs));
  }, signal);
}

function buildOrCancel() {
  const live = store.status?.build;
  if (live?.running) cancel(live.id);
  else build();
}

/** @param {ProjectView} project */
function nextRun({ next }) {
  if (!next) return t("no schedule");
  const text = t("next run {0} ({1}), while 'lagoa schedule' is running", moment(next.at, next.zone), next.zone);
  return h("span", { title: next.cron }, text);
}

/** @param {ProjectView} project @returns {import("../graph.js").GraphNode[]} */
function nodes(project) {
  const files = [...new Set(project.tables.flatMap((table) => table.files))].map((path) => ({
    id: `file ${path}`,
    height: 34,
    hint: path,
    look: "file",
    href: tableUrl(project.tables.find((table) => table.files.includes(path))?.name ?? "", "source"),
    content: h("div", "line", icon("file"), h("span", "clip", path)),
  }));
  const inModel = project.tables.filter((table) => table.inModel).length;
  const live = store.status?.build;
  // The model comes last, so a failure after every table is its own.
  const failed = live?.failure && project.tables.every((table) => table.kind === "other" || stepOf(table));
  const model = {
    id: "model",
    height: 58,
    hint: t("Power BI model"),
    look: failed ? "bad" : "model",
    href: "#/model",
    content: [
      h("div", "line", icon("model"), h("strong", "clip", t("Power BI model"))),
      h("div", "line muted", counted(inModel, "{0} table", "{0} tables"), failed && badge(t("Failed"), "bad")),
    ],
  };
  return [...files, ...project.tables.map(tableNode), ...(inModel ? [model] : [])];
}

/** @param {TableNode} table @returns {import("../graph.js").GraphNode} */
function tableNode(table) {
  const { label, tone, hint } = stateOf(table);
  const step = stepOf(table);
  const latest = store.status?.build?.running && step?.engine ? step : table.stored;
  const facts = [rows(latest?.rows), engineName(latest?.engine ?? "")].filter(Boolean).join(" · ");
  return {
    id: `table ${table.name}`,
    height: 80,
    hint: `${table.name}: ${hint || label}`,
    look: tone,
    href: tableUrl(table.name, step?.failure?.condition === "CHECK_FAILED" ? "checks" : undefined),
    content: [
      h(
        "div",
        "line",
        icon(table.kind === "sql" || table.kind === "calendar" ? table.kind : "table"),
        h("strong", "clip", table.name),
      ),
      h("div", "line muted", h("span", "clip", facts || t("No rows yet"))),
      h("div", "line", badge(label, tone), checksSummary(table)),
    ],
  };
}

/** @param {ProjectView} project */
function edges(project) {
  const names = new Map(project.tables.map((table) => [table.name.toLowerCase(), table.name]));
  return project.tables.flatMap((table) => {
    const to = `table ${table.name}`;
    const reads = table.reads.flatMap((read) => names.get(read.toLowerCase()) ?? []);
    return [
      ...table.files.map((path) => ({ from: `file ${path}`, to })),
      ...reads.filter((read) => read !== table.name).map((read) => ({ from: `table ${read}`, to })),
      ...(table.inModel ? [{ from: to, to: "model" }] : []),
    ];
  });
}
