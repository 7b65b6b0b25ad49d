import type { Fault } from "../problems/fault.js";
import { cvarFaults } from "./faults.js";

/** Each of these starts a line that gives a cvar a value, and makes the cvar if there is none. */
const SETTERS = ["set", "seta", "sets", "setu"] as const;

/** The console's other commands. */
const COMMANDS = ["clear", "cvarlist", "help", "reset", "toggle"] as const;

/** Other engines' commands, whose lines could pass for values: `wait 5`, `bind ~ toggleconsole`. */
const FOREIGN = ["alias", "bind", "echo", "exec", "unbind", "wait"] as const;

export type ReservedName = (typeof SETTERS | typeof COMMANDS | typeof FOREIGN)[number];

const RESERVED = new Set<string>([...SETTERS, ...COMMANDS, ...FOREIGN]);

/** The generator applies the same grammar to marked fields. */
const GRAMMAR = /^(?!__proto__$)[\p{L}_][\p{L}\p{M}\p{Nd}_.-]*$/u;

/** What two spellings of one name have in common. */
export function fold(name: string): string {
  return name.normalize().toLowerCase();
}

export function isSetter(word: string): boolean {
  return (SETTERS as readonly string[]).includes(fold(word));
}

export function isReserved(word: string): boolean {
  return RESERVED.has(fold(word));
}

/** Why this cannot be a cvar's name, if it cannot. */
export function nameFault(name: string): Fault | undefined {
  if (isReserved(name)) return cvarFaults.reservedCvarName(name);
  if (GRAMMAR.test(name)) return undefined;
  return cvarFaults.invalidCvarName(name);
}
