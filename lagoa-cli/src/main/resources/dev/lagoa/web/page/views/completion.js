// What the editor offers as a name is typed.

const KEYWORDS = (
  "SELECT FROM WHERE GROUP ORDER BY HAVING LIMIT OFFSET JOIN LEFT RIGHT FULL INNER OUTER CROSS SEMI ANTI ON USING AS " +
  "AND OR NOT IN IS NULL LIKE ILIKE BETWEEN EXISTS CASE WHEN THEN ELSE END DISTINCT UNION ALL EXCEPT INTERSECT WITH " +
  "OVER PARTITION ASC DESC CAST INTERVAL PIVOT UNPIVOT VALUES CREATE REPLACE TEMPORARY VIEW TABLE INSERT INTO " +
  "OVERWRITE UPDATE DELETE MERGE SET DROP SHOW DESCRIBE EXPLAIN VERSION OF TRUE FALSE"
).split(" ");
const MOST = 60;

/** A name as SQL must write it. @param {string} name */
export const identifier = (name) =>
  /^[a-z_]\w*$/i.test(name) && !KEYWORDS.includes(name.toUpperCase()) ? name : `\`${name.replaceAll("`", "``")}\``;

/** @typedef {{name: string, text: string, note: string}} Offer */

/**
 * The names that may go on from the word at the cursor: tables after FROM, one table's columns after its name or
 * alias and a dot, and otherwise the columns of the tables that the text names, then keywords and functions.
 * @param {Names} names @param {string} script @param {string} before the text up to the word @param {string} word
 * @returns {Offer[]}
 */
export function offers(names, script, before, word) {
  const all = Object.keys(names.tables);
  const tables = all.map((name) => ({ name, text: identifier(name), note: "table" }));
  /** @param {string[]} of */
  const columns = (of) =>
    of.flatMap((table) => names.tables[table].map(({ name, type }) => ({ name, text: identifier(name), note: type })));
  const words = (script.toLowerCase().match(/`[^`]+`|[\p{L}\p{N}_]+/gu) ?? [])
    .filter((found) => found !== "as")
    .map((found) => found.replaceAll("`", ""));
  const named = all.filter((table) => words.includes(table.toLowerCase()));
  const qualifier = /([\p{L}\p{N}_]+)`?\.$/u.exec(before)?.[1].toLowerCase();

  /** @returns {Offer[]} */
  const candidates = () => {
    if (/\b(from|join|into|table|describe)\s+(\w+\.)?$/i.test(before)) return tables;
    if (qualifier) {
      const aliased = words.filter((_, i) => words[i + 1] === qualifier && /^(from|join)$/.test(words[i - 1]));
      const meant = named.filter((table) => [qualifier, ...aliased].includes(table.toLowerCase()));
      return columns(meant.length ? meant : named);
    }
    return [
      ...columns(named.length ? named : all),
      ...tables,
      ...KEYWORDS.map((name) => ({ name, text: name, note: "" })),
      ...names.functions.map((name) => ({ name, text: `${name}(`, note: "ƒ" })),
    ];
  };
  const matching = candidates().filter(({ name }) => name.toLowerCase().startsWith(word.toLowerCase()));
  return [...new Map(matching.map((offer) => [offer.text, offer])).values()].slice(0, MOST);
}
