import { quote } from "../data/describe.js";
import { commandsOf } from "./config.js";
import type { Reply } from "./cvar.js";
import { cvarFaults } from "./faults.js";
import { describeCvar, describeSetting, listCvars, suggest, USAGE } from "./help.js";
import { fold } from "./names.js";
import type { CvarSet } from "./set.js";
import { parse, type Command } from "./syntax.js";
import { convert, Refusal, Written } from "./values.js";
import type { Variable } from "./variable.js";

const info = (text: string): Reply => ({ level: "info", text });
const error = (text: string): Reply => ({ level: "error", text });

/** Runs each command of the text in turn. As in Quake, a slash may come first. */
export function execute(set: CvarSet, text: string): Reply[] {
  return parse(text.replace(/^\s*[/\\](?=\p{L})/u, ""))
    .flatMap(commandsOf)
    .flatMap((command) => run(set, command));
}

function run(set: CvarSet, command: Command): Reply[] {
  const { words, name, value, hasSetter, hasOpenQuote } = command;
  const [verb = "", subject, ...rest] = words;
  if (hasOpenQuote) return [error(`${quote(command.source)} has no closing quote`)];
  if (hasSetter) return name !== undefined && value ? assign(set, name, value) : usage("set");
  const on = (word: string, action: (variable: Variable) => Reply[]): Reply[] => {
    const variable = set.get(word);
    return variable ? action(variable) : [error(suggest(set, word))];
  };
  switch (fold(verb)) {
    case "toggle":
      return subject ? on(subject, (variable) => toggle(set, variable, rest)) : usage("toggle");
    case "reset":
      return subject ? [subject, ...rest].flatMap((word) => on(word, reset)) : usage("reset");
    case "clear":
      return [error("clear empties a console's window, and must be alone on its line")];
    case "cvarlist":
      return listCvars(set, subject).map(info);
    case "help": {
      if (!subject) return [...USAGE.values()].map(info);
      const own = USAGE.get(fold(subject));
      return own ? [info(own)] : on(subject, (variable) => describeCvar(variable).map(info));
    }
    default:
      return on(verb, (variable) =>
        value ? assign(set, variable.name, value) : describeCvar(variable).map(info),
      );
  }
}

function usage(command: string): Reply[] {
  return [error(`Usage: ${USAGE.get(command)!.replace(/ {2,}.*/, "")}`)];
}

function assign(set: CvarSet, name: string, value: Written): Reply[] {
  const known = set.get(name);
  if (known?.hints.readOnly) return [error(`${known.name} is read-only`)];
  const fault = set.write(name, value);
  // A listener may have reset it again.
  return [fault ? error(String(fault)) : info(describeSetting(set.find(name)!))];
}

function reset(variable: Variable): Reply[] {
  if (variable.hints.readOnly) return [error(`${variable.name} is read-only`)];
  variable.reset();
  return [info(variable.isDeclared ? describeSetting(variable) : `${variable.name} is removed`)];
}

/** Goes to the value after the present one: among those given, a choice's options, or 0 and 1. */
function toggle(set: CvarSet, variable: Variable, given: string[]): Reply[] {
  const { name, type, rule } = variable;
  if (type === "string" && given.length === 0) {
    return [error(`${name} is text, so list its values: toggle ${name} first second`)];
  }
  const texts = given.length > 0 ? given : (variable.options ?? ["0", "1"]);
  const values = texts.map((text) => convert(rule, new Written(text)));
  const refusal = values.find((value) => value instanceof Refusal);
  if (refusal)
    return [error(String(cvarFaults.refusedValue(name, refusal.cause, variable.show())))];
  const next = texts[(values.indexOf(variable.value) + 1) % texts.length]!;
  return assign(set, name, new Written(next));
}
