import { quote } from "../data/describe.js";
import { fold } from "./names.js";
import type { CvarSet } from "./set.js";
import type { Variable } from "./variable.js";

export const USAGE: ReadonlyMap<string, string> = new Map([
  ["", "NAME [VALUE]           Shows a cvar, or sets it"],
  ["set", "set NAME VALUE         Sets a cvar, and makes it if there is none"],
  ["toggle", "toggle NAME [VALUE…]   Goes to the next value"],
  ["reset", "reset NAME…            Goes back to the default"],
  ["cvarlist", "cvarlist [TEXT]        Lists the cvars, or those with TEXT in their name"],
  ["help", "help [NAME]            Describes a cvar, or these commands"],
]);

const TYPES = { string: "Text", int: "A whole number", float: "A number", boolean: "1 or 0" };

export function describeSetting(variable: Variable): string {
  return `${variable.name} is ${variable.show()}`;
}

export function describeCvar(variable: Variable): string[] {
  const { type, options, help, isDeclared } = variable;
  if (!isDeclared) return [describeSetting(variable), "  The game has not declared it"];
  const { min, max, unit, readOnly } = variable.hints;
  const kind = type === "choice" ? `One of ${options!.join(", ")}` : TYPES[type];
  const from = min === undefined ? "" : ` from ${min}`;
  const to = max === undefined ? "" : ` ${from ? "to" : "up to"} ${max}`;
  const facts = `${kind}${from}${to}${unit ? `, in ${unit}` : ""}${readOnly ? ", read-only" : ""}`;
  const lines = [
    ...(help?.split("\n") ?? []),
    `${facts}. The default is ${variable.show(variable.default)}`,
  ];
  return [describeSetting(variable), ...lines.map((line) => `  ${line}`)];
}

/** `*` in the text stands for anything, as players of Quake expect. */
export function listCvars(set: CvarSet, text = ""): string[] {
  const parts = fold(text).split("*");
  const shown = set
    .list()
    .filter(({ name, hints }) => !hints.hidden && parts.every((part) => fold(name).includes(part)));
  if (shown.length === 0)
    return [text ? `No cvar has ${quote(text)} in its name` : "There are no cvars"];
  const width = shown.reduce((most, { name }) => Math.max(most, name.length), 0);
  const rows = shown.map((variable) => {
    const { name, isSet, help = "" } = variable;
    const summary = help.split("\n\n")[0]!.replaceAll("\n", " ");
    return `${isSet ? "*" : " "} ${name.padEnd(width)}  ${variable.show().padEnd(10)}  ${summary}`.trimEnd();
  });
  return [...rows, `${rows.length} ${rows.length === 1 ? "cvar" : "cvars"}; * marks what is set`];
}

/** The message for a word that is neither a cvar nor a command. */
export function suggest(set: CvarSet, word: string): string {
  const typed = fold(word);
  const names = set.list().flatMap(({ name, hints }) => (hints.hidden ? [] : name));
  const all = [...names, ...USAGE.keys()].filter(Boolean);
  const near =
    all.find((name) => isOneSlip(typed, fold(name))) ??
    names.find((name) => typed.length > 2 && fold(name).includes(typed));
  const advice = near ? `Did you mean ${near}?` : "Try cvarlist, or help";
  return `There is no cvar or command ${quote(word)}. ${advice}`;
}

/** Whether two words differ only in a letter that is added, left out or changed, or in two neighbours. */
function isOneSlip(a: string, b: string): boolean {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return (
    Math.max(a.length, b.length) - start - end <= (a.length === b.length && a.length > 3 ? 2 : 1)
  );
}
