import fs from "node:fs";
import path from "node:path";
import jsonc from "jsonc-parser";
import { errorCause, errorCode } from "../../generator/diagnostics/system-error.js";
import { siteAt, Stop } from "../../generator/diagnostics/stop.js";
import { displayPath, realPath } from "../../generator/paths.js";
import { decodeText } from "../../generator/text.js";
import { encodeLike, findUndecoded } from "../content/encoding.js";
import { replaceAll } from "../content/replace.js";

/** The keys that are read of a package.json or a tsconfig. */
export interface Json {
  type?: unknown;
  scripts?: object;
  dependencies?: object;
  devDependencies?: object;
  files?: unknown[];
  compilerOptions?: { rootDir?: unknown; experimentalDecorators?: unknown };
}

export function dependsOn({ dependencies, devDependencies }: Json, name: string): boolean {
  return name in { ...dependencies, ...devDependencies };
}

interface Planned {
  before: Buffer | undefined;
  text: string;
}

/** The edits that set a project up. Nothing is written until all of them are known. */
export class Plan {
  /** What was changed, and what the user has to do, each as a line. */
  readonly changes: string[] = [];
  readonly advice: string[] = [];
  readonly #planned = new Map<string, Planned>();

  constructor(readonly root: string) {}

  /** With the planned edits, and with LF. @throws {Stop} */
  read(file: string): string | undefined {
    const bytes = this.#bytes(file);
    const text = this.#planned.get(this.#key(file))?.text ?? (bytes && decodeText(bytes));
    return text?.replaceAll("\r\n", "\n");
  }

  /** @throws {Stop} if the file is in a legacy encoding, whose accents would be lost. */
  write(file: string, text: string, what: string): void {
    const absolute = path.resolve(this.root, file);
    const name = displayPath(this.root, absolute);
    const before = this.#bytes(file);
    const old = before ? decodeText(before) : "";
    const offset = before && findUndecoded(before, old);
    if (offset !== undefined) {
      const message = `${name} is neither UTF-8 nor UTF-16`;
      const remedy = "Save it as UTF-8. No file was changed.";
      throw new Stop("RF812", message, remedy, siteAt(absolute, old, offset));
    }
    this.#planned.set(this.#key(file), { before, text });
    this.changes.push(`${name}: ${what}`);
  }

  /** @throws {Stop} if it is no JSON object. */
  readJson(file: string): Json | undefined {
    const text = this.read(file);
    if (text === undefined) return undefined;
    const errors: jsonc.ParseError[] = [];
    const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true });
    if (errors.length === 0 && value instanceof Object && !Array.isArray(value)) return value;
    const site = siteAt(path.resolve(this.root, file), text, errors[0]?.offset ?? 0);
    const name = displayPath(this.root, site.file);
    throw new Stop(
      "RF812",
      `${name} is not a JSON object`,
      "Correct it. No file was changed.",
      site,
    );
  }

  /** Sets one value, and leaves the file's comments and layout alone. */
  setJson(file: string, keys: string[], value: unknown, what: string): void {
    const text = this.read(file) ?? "{}\n";
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const formattingOptions = {
      insertSpaces: indent[0] === " ",
      tabSize: indent.length,
      eol: "\n",
    };
    const edits = jsonc.modify(text, keys, value, { formattingOptions });
    this.write(file, jsonc.applyEdits(text, edits), what);
  }

  /** Adds a line to a file of lines, unless it has one that `present` matches. */
  addLine(file: string, line: string, what: string, present?: RegExp): void {
    const text = this.read(file) ?? "";
    if (text.split("\n").some((each) => each.trim() === line || present?.test(each))) return;
    this.write(file, `${text}${/[^\n]$/.test(text) ? "\n" : ""}${line}\n`, what);
  }

  /** All files or none. @throws {Stop} */
  apply(): void {
    const replacements = [...this.#planned].map(([file, { before, text }]) => {
      return { file, before, after: before ? encodeLike(before, text) : Buffer.from(text) };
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
      const message = `${file} cannot be read: ${errorCause(error)}`;
      throw new Stop("RF812", message, "Remove the cause. No file was changed.");
    }
  }
}
