import type { Fault } from "../problems/fault.js";
import { commandsOf, type Entry } from "./config.js";
import { cvarFaults } from "./faults.js";
import { fold, nameFault } from "./names.js";
import type { CvarSet } from "./set.js";
import type { Command, Line } from "./syntax.js";
import { convert, inferRule, Refusal } from "./values.js";
import { Variable } from "./variable.js";

/** A file without a version's comment has version 1, so what we write needs none. */
export const VERSION = 1;
const VERSION_COMMENT = /^\s*\/\/\s*reflectory-cvars\s+(\d+)\b/i;

export type Report = (line: Line, fault: Fault) => void;

/** The version that a line's comment gives, or `NaN` for any other line. */
export function versionOf({ source }: Line): number {
  return Number(VERSION_COMMENT.exec(source)?.[1]);
}

export function applyLines(set: CvarSet, lines: Line[], report: Report): void {
  for (const line of lines) {
    if (line.hasOpenComment) report(line, cvarFaults.unclosedComment);
    for (const command of commandsOf(line)) {
      const warning = warningFor(set, command);
      if (warning) report(line, warning);
    }
  }
  const fresh = new Set(set.config.add(lines));
  const declared = new Set<Variable>();
  for (const entry of fresh) {
    const variable = set.find(entry.key);
    if (variable?.isDeclared) declared.add(variable);
    else applyUndeclared(set, entry, variable);
  }
  for (const variable of declared) applyEntries(set, variable, report, fresh);
}

/**
 * Gives a declared cvar the values of its lines, or of the `fresh` ones among them. The last that it
 * accepts replaces all before it. A refused line after that stays in the file, to be corrected.
 */
export function applyEntries(
  set: CvarSet,
  variable: Variable,
  report: Report,
  fresh?: Set<Entry>,
): void {
  const all = set.config.entriesOf(variable);
  const isFresh = (entry: Entry): boolean => fresh?.has(entry) ?? true;
  const earlier = all.filter((entry) => !isFresh(entry));
  const refused = new Set<Entry>();
  for (const entry of all.filter(isFresh)) {
    const fault = variable.write(entry.value, set);
    if (fault) {
      report(entry.line, fault);
      refused.add(entry);
    } else {
      // A former name's line is read first, though it may stand later.
      const stays = (old: Entry): boolean =>
        refused.has(old) && old.line.number > entry.line.number;
      for (const old of earlier.splice(0)) if (!stays(old)) set.config.drop(old);
      set.config.rewrite(entry, variable);
    }
    earlier.push(entry);
  }
}

/** `name word` may be another engine's command, so it makes no cvar and only awaits a declaration. */
function applyUndeclared(set: CvarSet, entry: Entry, known: Variable | undefined): void {
  const { value, command } = entry;
  const rule = inferRule(value);
  const isValue = known?.isSet || command.hasSetter || value.isString || rule.type !== "string";
  const converted = convert(rule, value);
  if (!isValue || nameFault(command.name!) || converted instanceof Refusal) return;
  const variable = known ?? set.add(new Variable(command.name!, rule, false));
  variable.rule = rule;
  variable.store(converted, true, set, value.text);
}

/** What is wrong with a command that seems meant for us. Those of other engines pass in silence. */
function warningFor(set: CvarSet, command: Command): Fault | undefined {
  const { source, name, value, hasSetter, hasOpenQuote } = command;
  if (name === undefined) return cvarFaults.incompleteCommand(source);
  if (name.includes("\0")) return cvarFaults.binaryLine;
  if (!hasSetter && !set.find(name)?.isDeclared) {
    if (["toggle", "reset"].includes(fold(name))) {
      return cvarFaults.consoleOnlyCommand(source, fold(name));
    }
    // As in `fov: 90`, `+fov 90` or `fov,90`.
    const meant = set.find(/[\p{L}_][\p{L}\p{M}\p{Nd}_.-]*/u.exec(name)?.[0] ?? "");
    if (!meant?.isDeclared) return undefined;
    return cvarFaults.malformedCommand(source, meant.name);
  }
  if (!value) return cvarFaults.missingCvarValue(name);
  return nameFault(name) ?? (hasOpenQuote ? cvarFaults.unclosedQuote(name) : undefined);
}
