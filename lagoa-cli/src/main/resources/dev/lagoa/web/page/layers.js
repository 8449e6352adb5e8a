// Lays a directed graph out in columns, left to right.

/** @typedef {{id: string, height: number}} Box */
/** @typedef {{from: string, to: string}} Arrow */
/** @typedef {{height: number, column: number, y: number, before: Slot[], after: Slot[]}} Slot */

const ROW_GAP = 18;
const SWEEPS = 4;

/**
 * Gives each box a column and the height of its middle. An arrow that passes over columns takes a slot in each, so
 * that it goes round their boxes.
 * @param {Box[]} boxes @param {Arrow[]} arrows
 */
export function layOut(boxes, arrows) {
  const columnOf = assignColumns(boxes, arrows);
  /** @type {Slot[][]} */
  const columns = [];
  /** @param {number} height @param {number} column */
  const slot = (height, column) => {
    /** @type {Slot} */
    const made = { height, column, y: 0, before: [], after: [] };
    (columns[column] ??= []).push(made);
    return made;
  };
  const slots = new Map(boxes.map((box) => [box.id, slot(box.height, columnOf.get(box.id) ?? 0)]));
  const paths = arrows.map((arrow) => {
    const [from, to] = [slots.get(arrow.from), slots.get(arrow.to)];
    if (!from || !to) return [];
    const path = [from, ...d3.range(from.column + 1, to.column).map((column) => slot(4, column)), to];
    for (const [left, right] of d3.pairs(path)) {
      left.after.push(right);
      right.before.push(left);
    }
    return path;
  });
  columns.forEach((column) => settle(column, () => 0));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((column) => settle(column, (one) => d3.mean(one.before, (other) => other.y) ?? one.y));
    columns
      .toReversed()
      .forEach(
        (column) =>
          column && settle(column, (one) => d3.mean([...one.before, ...one.after], (other) => other.y) ?? one.y),
      );
  }
  const top = d3.min(columns.flat(), (one) => one.y - one.height / 2) ?? 0;
  columns.flat().forEach((one) => (one.y -= top));
  return {
    slots,
    paths,
    columns: columns.length,
    height: d3.max(columns.flat(), (one) => one.y + one.height / 2) ?? 0,
  };
}

/** Each box stands after all that lead to it; an arrow that closes a cycle is not counted. @param {Box[]} boxes @param {Arrow[]} arrows */
function assignColumns(boxes, arrows) {
  if (!arrows.length) return new Map(boxes.map((box, i) => [box.id, i % Math.ceil(Math.sqrt(boxes.length))]));
  const into = d3.group(arrows, (arrow) => arrow.to);
  /** @type {Map<string, number>} */
  const columns = new Map();
  /** @param {string} id @returns {number} */
  const column = (id) => {
    if (!columns.has(id)) {
      columns.set(id, -1);
      columns.set(id, 1 + (d3.max(into.get(id) ?? [], (arrow) => column(arrow.from)) ?? -1));
    }
    return columns.get(id) ?? 0;
  };
  boxes.forEach((box) => column(box.id));
  // One that nothing leads to moves up beside what it leads to.
  for (const [id, out] of d3.group(arrows, (arrow) => arrow.from)) {
    if (!into.has(id)) columns.set(id, (d3.min(out, (arrow) => column(arrow.to)) ?? 1) - 1);
  }
  return columns;
}

/** Puts a column's slots as near to where they want to be as they can get without overlapping. @param {Slot[]} column @param {(slot: Slot) => number} wish */
function settle(column, wish) {
  const wishes = new Map(column.map((slot) => [slot, wish(slot)]));
  column.sort((a, b) => (wishes.get(a) ?? 0) - (wishes.get(b) ?? 0));
  /** Runs of slots that touch, each centred on its slots' wishes. @type {{slots: Slot[], top: number, height: number}[]} */
  const runs = [];
  /** @param {Slot[]} slots */
  const runOf = (slots) => {
    let height = 0;
    for (const slot of slots) {
      slot.y = height + slot.height / 2;
      height += slot.height + ROW_GAP;
    }
    return { slots, height, top: d3.mean(slots, (slot) => (wishes.get(slot) ?? 0) - slot.y) ?? 0 };
  };
  for (const slot of column) {
    let run = runOf([slot]);
    for (let last = runs.at(-1); last && last.top + last.height > run.top; last = runs.at(-1)) {
      runs.pop();
      run = runOf([...last.slots, ...run.slots]);
    }
    runs.push(run);
  }
  runs.forEach((run) => run.slots.forEach((slot) => (slot.y += run.top)));
}
