import { quote } from "../data/describe.js";
import type { Row } from "../data/document.js";

export type Key = string | number;

type RowName = Pick<Row, "$id" | "$type">;

/**
 * What a path starts from: a row, a line, a path `inside` the document or file `name`, or else a name
 * such as `root` or a class's id. The empty name stands for the whole input.
 */
type Start = RowName | { line: number; column?: number } | { name: string; inside: Path } | string;

export type Path = readonly [start: Start, ...keys: Key[]];

/** A path, or only its start. */
export type Where = Path | Start;

/** The row that a path starts from, if it starts from a row. */
export function rowOf([start]: Path): RowName | undefined {
  return typeof start === "object" && "$id" in start ? start : undefined;
}

/** Whether `path` is `parent`, or leads through it. */
export function isWithin(path: Path, parent: Path): boolean {
  return parent.every((segment, index) => segment === path[index]);
}

function describeStart(start: Start): string {
  // A name comes from a caller, who in JavaScript may have passed anything.
  if (typeof start !== "object" || start === null) return start;
  // First, since a row may have fields of any name.
  if ("$id" in start) return `${start.$type}#${start.$id}`;
  if ("line" in start) return `line ${start.line}${start.column ? `, column ${start.column}` : ""}`;
  if (!("inside" in start)) return String(start);
  const inside = describePath(start.inside);
  return inside ? `${start.name}: ${inside}` : start.name;
}

function joinPath(path: string, key: Key): string {
  if (typeof key === "number") return `${path}[${key}]`;
  if (!/^[\p{L}_$][\p{L}\d_$]*$/u.test(key)) return `${path}[${quote(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** A path as users read it, such as `Turret#1.ammo[2].damage`. Long keys are cut, so never parse it. */
export function describePath([start, ...keys]: Path): string {
  return keys.reduce<string>(joinPath, describeStart(start));
}
