import fs from "node:fs";
import path from "node:path";
import jsonc from "jsonc-parser";
import type { Site } from "../../generator/index.js";
import {
  displayPath,
  errorCause,
  errorCode,
  realPath,
  siteAt,
  Stop,
} from "../../generator/internal.js";
import { decodeText } from "../../runtime/internal.js";
import { encodeAs, findUndecoded } from "../content/encoding.js";
import { replaceAll } from "../content/replace.js";
import { addToJson, indentUnit, printJson, withLineEndsOf } from "./edit.js";
import { listSources, type Sources } from "./sources.js";
import type { Json } from "./toolchain.js";

/** The error for a project that cannot be set up. */
export function refusal(message: string, remedy: string, site?: Site): Stop {
  return new Stop("RF812", message, `${remedy} No file was changed.`, site);
}

/** The edits that set a project up. Nothing is written until all of them are known. */
export class Plan {
  /** What was changed, and what the user has to do, each as a line. */
  readonly changes: string[] = [];
  readonly advice: string[] = [];
  /** How lines end in the files that are new. */
  lineEnd = "\n";
  readonly #planned = new Map<string, { before: Buffer | undefined; text: string }>();

  /** The project's package.json, before any edit. */
  manifest: Json = {};
  /** The project's files, before any edit. */
  readonly found: Sources;

  constructor(readonly root: string) {
    this.found = listSources(root);
  }

  /** A file's path as it is shown: from the project's folder. */
  nameOf(file: string): string {
    return displayPath(this.root, path.resolve(this.root, file));
  }

  /** A file's text with the planned edits, and with LF. @throws {Stop} */
  read(file: string): string | undefined {
    const bytes = this.#bytes(file);
    const text = this.#planned.get(this.#key(file))?.text ?? (bytes && decodeText(bytes));
    return text?.replaceAll("\r\n", "\n");
  }

  /** @throws {Stop} if the file is in a legacy encoding, whose accents would be lost. */
  write(file: string, text: string, what: string): void {
    const name = this.nameOf(file);
    const before = this.#bytes(file);
    const old = before ? decodeText(before) : "";
    const offset = before && findUndecoded(before, old);
    if (offset !== undefined) {
      const site = siteAt(path.resolve(this.root, file), old, offset);
      throw refusal(`${name} is neither UTF-8 nor UTF-16`, "Save it as UTF-8.", site);
    }
    this.#planned.set(this.#key(file), { before, text });
    this.changes.push(`${name}: ${what}`);
  }

  /** @throws {Stop} if the file is no JSON object. */
  readJson(file: string): Json | undefined {
    const text = this.read(file);
    if (text === undefined) return undefined;
    const errors: jsonc.ParseError[] = [];
    const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true });
    if (errors.length === 0 && value instanceof Object && !Array.isArray(value)) return value;
    const site = siteAt(path.resolve(this.root, file), text, errors[0]?.offset ?? 0);
    throw refusal(`${this.nameOf(file)} is not a JSON object`, "Correct it.", site);
  }

  /** The files that are yet to be created. */
  get created(): string[] {
    return [...this.#planned].filter(([, { before }]) => !before).map(([file]) => file);
  }

  /** A new file, indented as package.json is. */
  createJson(file: string, value: object): void {
    const indent = indentUnit(this.read("package.json") ?? "");
    this.write(file, `${printJson(value, indent)}\n`, "created");
  }

  /** Sets one value, or adds to an array, and leaves comments and layout alone. @throws {Stop} */
  setJson(file: string, keys: string[], value: unknown, what: string): void {
    const edited = addToJson(this.readJson(file) ? this.read(file)! : "{}\n", keys, value);
    if (edited !== undefined) return this.write(file, edited, what);
    const name = this.nameOf(file);
    throw refusal(`${name} has a value of the wrong kind at "${keys.join(".")}"`, "Correct it.");
  }

  /** Adds a line to a file of lines, unless it has one that `present` matches. */
  addLine(file: string, line: string, what: string, present?: RegExp): void {
    const text = this.read(file) ?? "";
    if (text.split("\n").some((each) => each.trim() === line || present?.test(each))) return;
    this.write(file, `${text}${/[^\n]$/.test(text) ? "\n" : ""}${line}\n`, what);
  }

  /** Lays out each new file with a formatter, and each edited file that was formatted before. */
  async format(format: (file: string, text: string) => Promise<string | undefined>): Promise<void> {
    for (const [file, planned] of this.#planned) {
      const old = planned.before && decodeText(planned.before).replaceAll("\r\n", "\n");
      if (old && (await format(file, old))?.replaceAll("\r\n", "\n") !== old) continue;
      const formatted = await format(file, planned.text);
      if (formatted?.includes("\r\n")) this.lineEnd = "\r\n";
      if (formatted) planned.text = formatted.replaceAll("\r\n", "\n");
    }
  }

  /** Writes all the planned files or none. @throws {Stop} */
  apply(): void {
    const replacements = [...this.#planned].map(([file, { before, text }]) => {
      const after = before
        ? encodeAs(before, withLineEndsOf(decodeText(before), text))
        : Buffer.from(text.replaceAll("\n", this.lineEnd));
      return { file, before, after };
    });
    replaceAll(replacements, "RF812");
  }

  #key(file: string): string {
    return realPath(path.resolve(this.root, file));
  }

  #bytes(file: string): Buffer | undefined {
    try {
      return fs.readFileSync(this.#key(file));
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw refusal(`${file} cannot be read: ${errorCause(error)}`, "Remove the cause.");
    }
  }
}
