import type { HistorySpec } from "../../runtime/internal.js";
import { isRecord } from "../lock/lock.js";
import { hasUnions } from "./history-spec.js";
import type { Scope } from "./scope.js";
import { entries, literal, propertyName, type Constant } from "./syntax.js";

/** The keys that hold a table with one entry a line, and those whose entries have tables in turn. */
const OF_LINES = new Set(["fields", "makes", "unions"]);
const OF_TABLES = new Set(["steps", "subclasses", "structs", "objects"]);

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  if (!isRecord(value)) return value === null ? "null" : literal(value as Constant);
  const pairs = Object.entries(value).map(([key, each]) => [key, oneLine(each)] as const);
  return pairs.length > 0 ? entries(pairs) : "{}";
}

function lines<Entry>(table: object, print: (entry: Entry, key: string) => string): string {
  const all = Object.entries(table).map(
    ([key, each]) => `${propertyName(key)}: ${print(each, key)},`,
  );
  return all.length > 0 ? `{\n  ${all.join("\n").replaceAll("\n", "\n  ")}\n}` : "{}";
}

function block(spec: object): string {
  return lines(spec, (part: object, key) => {
    if (OF_TABLES.has(key)) return lines(part, block);
    return OF_LINES.has(key) ? lines(part, oneLine) : oneLine(part);
  });
}

/** It has one field a line, as the lock has, and is laid out here: it can be long for Prettier. */
export function historyView(history: [string, HistorySpec][], scope: Scope): object {
  scope.codegen("defineHistory");
  scope.codegen("History");
  const classes = Object.fromEntries(history);
  const more = hasUnions(history) ? `, ${scope.codegen("pastMember")}` : "";
  // Nobody reads a command's bindings, and JSON is by far the quickest to bundle and to parse.
  if (scope.isInMemory)
    return { classes: `JSON.parse(${JSON.stringify(JSON.stringify(classes))})${more}` };
  return { classes: lines(classes, block) + more };
}
