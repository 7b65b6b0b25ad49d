import { createRequire } from "node:module";
import path from "node:path";
import type * as Prettier from "prettier";
import { attempt } from "../cache/disk.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { setupError } from "../diagnostics/setup-codes.js";
import { errorCause } from "../diagnostics/system-error.js";
import type { OutputFile } from "../emit/index.js";
import { isCustomPath } from "../emit/names.js";
import { displayPath } from "../paths.js";
import { memo } from "../scan/collections.js";
import { LinePrinter, suitsLines } from "./by-line.js";

type Formatter = typeof Prettier;

export interface FormatPlace {
  root: string;
  out: string;
  /** What paths in messages are relative to. */
  cwd: string;
}

/** The formatted text, or why there is none. */
export type Printed = string | Diagnostic;

/** What printers have found out along the way. */
export class PrintNotes {
  /** The names and paths of the plugins in the configurations that Prettier resolved. */
  readonly plugins = new Set<string>();
  /** Whether the line printer has differed from Prettier. None of its output may then be used. */
  isByLineWrong = false;

  merge(other: PrintNotes): void {
    for (const plugin of other.plugins) this.plugins.add(plugin);
    this.isByLineWrong ||= other.isByLineWrong;
  }
}

/** The line printer asks Prettier twice about a new kind of file, so a few files are quicker whole. */
const FIRST_FILES_WHOLE = 3;

/** Formats files in this thread, each as the project's own `prettier --write` would at its path. */
export function createPrinter(
  { root, out, cwd }: FormatPlace,
  notes = new PrintNotes(),
): (file: OutputFile, isWhole?: boolean) => Promise<Printed> {
  let loading: Promise<Formatter> | undefined;
  let files = 0;
  /** By the options, which overrides may vary from file to file. */
  const printers = new Map<string, { printer: LinePrinter; printed: number }>();

  /** Under each set of options, the 1st, 8th, 27th, 64th… result is compared with Prettier's own. */
  const printByLine = async (prettier: Formatter, text: string, options: Prettier.Options) => {
    const format = (source: string): Promise<string> => prettier.format(source, options);
    const key = JSON.stringify({ ...options, filepath: undefined });
    const state = memo(printers, key, () => ({ printer: new LinePrinter(options), printed: 0 }));
    // An error is left for the whole text to raise, so that it names the true line.
    const byLine = await state.printer.print(text, format).catch(() => undefined);
    if (byLine === undefined) return format(text);
    if (!Number.isInteger(Math.cbrt(++state.printed))) return byLine;
    const whole = await format(text);
    if (whole !== byLine) notes.isByLineWrong = true;
    return whole;
  };
  return async (file, isWhole = false) => {
    const target = path.join(out, file.path);
    let prettier: Formatter | undefined;
    try {
      prettier = await (loading ??= loadPrettier(root));
      const options = await optionsFor(prettier, target, root, notes.plugins);
      if (isCustomPath(file.path)) return await printCustom(prettier, file.text, target, options);
      const wantsLines = !isWhole && !notes.isByLineWrong && ++files > FIRST_FILES_WHOLE;
      return await (wantsLines && suitsLines(prettier.version, options)
        ? printByLine(prettier, file.text, options)
        : prettier.format(file.text, options));
    } catch (error) {
      const config = await prettier?.resolveConfigFile(target).catch(() => null);
      return explain(error, displayPath(cwd, target), config && displayPath(cwd, config));
    }
  };
}

/** The project's own Prettier where it has one, since releases differ in what they print. */
export async function loadPrettier(root: string): Promise<Formatter> {
  const own = resolveFrom(root, "prettier");
  const prettier: Formatter = own ? createRequire(import.meta.url)(own) : await import("prettier");
  await prettier.clearConfigCache();
  return prettier;
}

/** Adds the names and paths of the configuration's plugins to `named`. */
export async function optionsFor(
  prettier: Formatter,
  filepath: string,
  root: string,
  named?: Set<string>,
): Promise<Prettier.Options> {
  const config = await prettier.resolveConfig(filepath, { editorconfig: true });
  // Prettier looks for plugins from the process's folder, which need not be the project's.
  const plugins = (config?.plugins ?? []).map((plugin) => {
    if (typeof plugin === "string" || plugin instanceof URL) named?.add(String(plugin));
    return typeof plugin === "string" ? (resolveFrom(root, plugin) ?? plugin) : plugin;
  });
  // babel-ts prints the same as the default parser, and sooner, but plugins hook the default.
  const babel = filepath.endsWith(".ts") ? "babel-ts" : filepath.endsWith(".js") && "babel";
  const parser = babel && plugins.length === 0 ? { parser: babel } : {};
  // Generated code has no template literals, so the search for languages inside them can be saved.
  const embedded = plugins.length === 0 ? ({ embeddedLanguageFormatting: "off" } as const) : {};
  return { ...parser, ...config, ...embedded, plugins, filepath, requirePragma: false };
}

/** A project's template may write any language, also one that Prettier does not know. */
async function printCustom(
  prettier: Formatter,
  text: string,
  filepath: string,
  { plugins = [] }: Prettier.Options,
): Promise<string> {
  const { inferredParser } = await prettier.getFileInfo(filepath, {
    plugins,
    withNodeModules: true,
  });
  const config = await prettier.resolveConfig(filepath, { editorconfig: true });
  return inferredParser ? prettier.format(text, { ...config, plugins, filepath }) : text;
}

export function resolveFrom(folder: string, specifier: string): string | undefined {
  return attempt(() => createRequire(path.join(folder, "package.json")).resolve(specifier));
}

function explain(error: unknown, target: string, config: string | null | undefined): Diagnostic {
  // Of Prettier's errors, only those about the text being formatted carry a code frame.
  if (error instanceof SyntaxError && "codeFrame" in error) {
    const message = `The code generated for ${target} does not parse: ${errorCause(error)}`;
    if (isCustomPath(target)) {
      const remedy = "Correct its template. {{json …}} makes a literal of any value.";
      return setupError("RF905", message, remedy);
    }
    const remedy =
      'If your Prettier configuration sets "parser", limit that to the files it suits. ' +
      "Otherwise this is a fault in Reflectory: please report it with the class concerned.";
    return setupError("RF904", message, remedy);
  }
  const source = config ?? "the project's Prettier configuration";
  const message = `Prettier cannot format ${target}: ${errorCause(error)}`;
  return setupError("RF901", message, `Correct ${source}, and install any plugin that it names.`);
}
