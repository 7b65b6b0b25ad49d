import { createRequire } from "node:module";
import path from "node:path";
import type * as Prettier from "prettier";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { setupError } from "../diagnostics/setup-codes.js";
import { errorCause } from "../diagnostics/system-error.js";
import type { OutputFile } from "../emit/index.js";
import { isCustomPath } from "../emit/names.js";
import { displayPath } from "../paths.js";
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

/** Formats files in this thread, each as the project's own `prettier --write` would at its path. */
export function createPrinter({
  root,
  out,
  cwd,
}: FormatPlace): (file: OutputFile) => Promise<Printed> {
  let loading: Promise<Formatter> | undefined;
  /** By the options, which overrides may vary from file to file. */
  const printers = new Map<string, LinePrinter>();
  const print = async (prettier: Formatter, text: string, options: Prettier.Options) => {
    const format = (source: string): Promise<string> => prettier.format(source, options);
    if (!suitsLines(prettier.version, options)) return format(text);
    const key = JSON.stringify({ ...options, filepath: undefined });
    if (!printers.has(key)) printers.set(key, new LinePrinter(options));
    // An error is left for the whole text to raise, so that it names the true line.
    return (
      (await printers
        .get(key)!
        .print(text, format)
        .catch(() => undefined)) ?? format(text)
    );
  };
  return async (file) => {
    const target = path.join(out, file.path);
    let prettier: Formatter | undefined;
    try {
      prettier = await (loading ??= loadPrettier(root));
      if (isCustomPath(file.path)) return await printCustom(prettier, file.text, target, root);
      return await print(prettier, file.text, await optionsFor(prettier, target, root));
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

export async function optionsFor(
  prettier: Formatter,
  filepath: string,
  root: string,
): Promise<Prettier.Options> {
  const config = await prettier.resolveConfig(filepath, { editorconfig: true });
  // Prettier looks for plugins from the process's folder, which need not be the project's.
  const plugins = (config?.plugins ?? []).map((plugin) => {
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
  root: string,
): Promise<string> {
  const { plugins = [] } = await optionsFor(prettier, filepath, root);
  const { inferredParser } = await prettier.getFileInfo(filepath, {
    plugins,
    withNodeModules: true,
  });
  const config = await prettier.resolveConfig(filepath, { editorconfig: true });
  return inferredParser ? prettier.format(text, { ...config, plugins, filepath }) : text;
}

export function resolveFrom(folder: string, specifier: string): string | undefined {
  try {
    return createRequire(path.join(folder, "package.json")).resolve(specifier);
  } catch {
    return undefined;
  }
}

function explain(error: unknown, target: string, config: string | null | undefined): Diagnostic {
  // Of Prettier's errors, only those about the text being formatted carry a code frame.
  if (error instanceof SyntaxError && "codeFrame" in error) {
    const message = `The code generated for ${target} does not parse: ${errorCause(error)}`;
    if (isCustomPath(target)) {
      return setupError(
        "RF905",
        message,
        "Correct its template. {{json …}} makes a literal of any value.",
      );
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
