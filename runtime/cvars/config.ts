import { fold } from "./names.js";
import type { Command, Line } from "./syntax.js";
import { Written } from "./values.js";
import type { Variable } from "./variable.js";

/** A command that gives a name a value, whether or not a cvar has that name yet. */
export interface Entry {
  key: string;
  value: Written;
  line: Line;
  command: Command;
}

/**
 * The config file as it would be saved. A line stays as it was loaded until one of its commands is
 * rewritten or dropped, and is then saved as one command a line.
 */
export class Config {
  readonly #lines = new Set<Line>();
  readonly #entries = new Map<string, Set<Entry>>();
  readonly #ofCommand = new WeakMap<Command, Entry>();
  /** What to save in place of a command. For one that was dropped, that is the empty string. */
  readonly #edits = new WeakMap<Command, string>();

  /** Appends a file's lines. Those that are here already move, so that loading twice adds nothing. */
  add(lines: Line[]): Entry[] {
    this.remove(lines);
    return lines.flatMap((line) => {
      this.#lines.add(line);
      return commandsOf(line).flatMap((command) => {
        const { name, value } = command;
        return name && value ? this.#index({ key: fold(name), value, line, command }) : [];
      });
    });
  }

  /** Takes out a file's lines, and leaves the cvars that they set as they are. */
  remove(lines: Line[]): void {
    const texts = new Set(lines.map(({ source }) => source));
    for (const old of this.#lines) {
      if (!texts.has(old.source) && !this.#print(old).every((text) => texts.has(text))) continue;
      this.#lines.delete(old);
      for (const command of commandsOf(old)) {
        const entry = this.#ofCommand.get(command);
        if (entry) this.#entries.get(entry.key)!.delete(entry);
      }
    }
  }

  /** Those of a cvar's former names come first, so that its present name has the last word. */
  entriesOf({ name, rule }: Variable): Entry[] {
    const keys = new Set([...(rule.details.was ?? []), name].map(fold));
    return [...keys].flatMap((key) => [...(this.#entries.get(key) ?? [])]);
  }

  /** Leaves a cvar one line if it is set, in the place of its last, and otherwise none. */
  record(variable: Variable): void {
    const entries = this.entriesOf(variable);
    if (variable.isSet) this.rewrite(entries.pop() ?? this.#append(variable), variable);
    for (const entry of entries) this.drop(entry);
  }

  rewrite(entry: Entry, variable: Variable): void {
    const { name, type } = variable;
    const text = variable.asString();
    const isString = type === "string" || (type === "choice" && !/^[\p{L}\d_.+-]+$/u.test(text));
    this.#entries.get(entry.key)!.delete(entry);
    this.#index(Object.assign(entry, { key: fold(name), value: new Written(text, isString) }));
    this.#edits.set(entry.command, `${name} ${isString ? "~" : ""}${text}`);
  }

  drop(entry: Entry): void {
    this.#entries.get(entry.key)!.delete(entry);
    this.#edits.set(entry.command, "");
    const stays = (part: Command | string): boolean =>
      typeof part === "string" || this.#edits.get(part) !== "";
    // From the end, since a long line's commands are dropped from its start.
    if (!entry.line.parts.findLast(stays)) this.#lines.delete(entry.line);
  }

  text(): string {
    return [...this.#lines]
      .flatMap((line) => this.#print(line).map((text) => `${text}\n`))
      .join("");
  }

  #index(entry: Entry): Entry {
    this.#entries.set(entry.key, (this.#entries.get(entry.key) ?? new Set<Entry>()).add(entry));
    this.#ofCommand.set(entry.command, entry);
    return entry;
  }

  /** A line that is yet to be rewritten. */
  #append({ name }: Variable): Entry {
    const value = new Written("");
    const words = [name];
    const command = { source: name, words, hasSetter: false, name, value, hasOpenQuote: false };
    const line = { number: 0, source: name, parts: [command], hasOpenComment: false };
    this.#lines.add(line);
    return this.#index({ key: fold(name), value, line, command });
  }

  #print(line: Line): string[] {
    const commands = commandsOf(line);
    const isSame = (command: Command): boolean =>
      !this.#edits.has(command) ||
      (commands.length === 1 && this.#edits.get(command) === command.source);
    if (commands.every(isSame) && line.number > 0) return [line.source];

    const printed: string[] = [];
    let isAfterString = false;
    for (const part of line.parts) {
      if (typeof part !== "string") {
        const text = this.#edits.get(part) ?? part.source;
        if (text === "") continue;
        printed.push(text);
        isAfterString = this.#ofCommand.get(part)?.value.isString ?? false;
      } else if (isAfterString) {
        // A string runs to the end of its line, so its comment goes above it.
        printed.splice(-1, 0, part);
      } else {
        const canJoin = printed.length > 0 && part[0] !== "#";
        printed.push(canJoin ? `${printed.pop()} ${part}` : part);
      }
    }
    return printed;
  }
}

export function commandsOf({ parts }: Line): Command[] {
  return parts.filter((part) => typeof part !== "string");
}
