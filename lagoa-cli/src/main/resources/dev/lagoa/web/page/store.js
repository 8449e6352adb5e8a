// What every view knows of the project, kept current by asking the server.
import { call } from "./api.js";
import { latestOnly } from "./parts.js";

const WHILE_BUILDING_MILLIS = 200;
const WHILE_IDLE_MILLIS = 1000;

export const store = {
  /** @type {ProjectView | undefined} */
  project: undefined,
  /** Why each table is out of date; unknown while that is being found. @type {Map<string, string> | undefined} */
  pending: undefined,
  /** @type {Status | undefined} */
  status: undefined,
  /** Why the server cannot be reached. @type {unknown} */
  lost: undefined,
  /** Why the project cannot be shown. @type {unknown} */
  failure: undefined,
};

const changes = new EventTarget();
const nextReading = latestOnly();
let timer = 0;

/** Calls now, and after every change. @param {() => void} listener @param {AbortSignal} [signal] */
export function subscribe(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

export function start() {
  // Someone who comes back to the page has often just edited the project.
  addEventListener("focus", readProject);
  document.addEventListener("visibilitychange", () => document.hidden || poll("status"));
  poll("status");
}

export const build = () => poll("build");

/** @param {"status" | "build"} name */
async function poll(name) {
  try {
    const status = await call(name);
    const before = store.status;
    if (store.lost || JSON.stringify(status) !== JSON.stringify(before)) update({ status, lost: undefined });
    if (status.revision !== before?.revision) readProject();
  } catch (lost) {
    update({ lost });
  }
  clearTimeout(timer);
  if (!document.hidden) {
    timer = setTimeout(poll, store.status?.build?.running ? WHILE_BUILDING_MILLIS : WHILE_IDLE_MILLIS, "status");
  }
}

async function readProject() {
  const signal = nextReading();
  try {
    const project = await call("project", {}, signal);
    const same = JSON.stringify(project.tables) === JSON.stringify(store.project?.tables) && !project.problem;
    update({ project, failure: undefined, pending: same ? store.pending : undefined });
    if (!project.problem && !store.status?.build?.running) {
      update({ pending: new Map(Object.entries((await call("pending", {}, signal)).tables)) });
    }
  } catch (failure) {
    if (!signal.aborted) update({ failure });
  }
}

/** @param {Partial<typeof store>} change */
function update(change) {
  Object.assign(store, change);
  changes.dispatchEvent(new Event("change"));
}
