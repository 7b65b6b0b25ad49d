import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { QueryKind, attempt, hash, type Disk } from "../cache/disk.js";
import { withParents } from "../paths.js";
import { memo } from "../scan/collections.js";
import { resolveFrom, type FormatPlace } from "./prettier.js";

const CODE_ENDINGS = ["js", "cjs", "mjs", "ts", "cts", "mts"];
const CONFIG_NAMES = [
  ".editorconfig",
  "package.json",
  "package.yaml",
  ".prettierrc",
  ...["json", "json5", "yaml", "yml", "toml", ...CODE_ENDINGS].map((end) => `.prettierrc.${end}`),
  ...CODE_ENDINGS.map((end) => `prettier.config.${end}`),
];

/** Where one of these is, the search for `.editorconfig` ends. */
const ROOT_MARKS = [".git", ".hg"];

/** The specifier of an `import`, an `export … from` or a `require`. */
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;

/** By path, the hash that each module first had in this process. Node loads a module only once. */
const firstHashes = new Map<string, string>();

export interface FormatInputs {
  /** A fingerprint of all that decides what Prettier prints. */
  key: string;
  /** Whether a module has changed since this thread could have loaded it. */
  isStale: boolean;
}

/**
 * Fingerprints Prettier, its configuration files, what those import, and `plugins`, which Prettier
 * has resolved from them. It loads none of these.
 */
export function findFormatInputs(
  { root, out }: FormatPlace,
  plugins: readonly string[],
  disk: Disk,
): FormatInputs {
  const parts: string[] = [];
  const modules = new Map<string, string>();
  const addModule = (file: string): void => {
    if (modules.has(file)) return;
    modules.set(file, disk.answer(QueryKind.content + file));
    if (file.split(path.sep).includes("node_modules")) return;
    const text = disk.read(file)?.toString() ?? "";
    for (const [, name] of text.matchAll(IMPORT)) addImport(name!, path.dirname(file));
  };
  const addImport = (name: string, folder: string): void => {
    if (name.startsWith("file:")) return addModule(attempt(() => fileURLToPath(name)) ?? name);
    if (/^\.\.?\//.test(name) || path.isAbsolute(name)) {
      const file = path.resolve(folder, name);
      return addModule(
        disk.answer(QueryKind.content + file) ? file : (resolveFrom(folder, name) ?? file),
      );
    }
    const packageName = /^(?:@[^/]+\/)?\w[^/:]*(?=\/|$)/.exec(name)?.[0];
    for (const parent of packageName ? withParents(folder) : []) {
      const manifest = path.join(parent, "node_modules", packageName!, "package.json");
      if (disk.answer(QueryKind.kind + path.dirname(manifest)) === "") continue;
      for (const file of [manifest, resolveFrom(folder, name)]) if (file) addModule(file);
      return;
    }
  };

  addModule(createRequire(import.meta.url).resolve("prettier/package.json"));
  for (const name of ["prettier", ...plugins]) addImport(name, root);
  for (const folder of withParents(path.join(out, "editor"))) {
    parts.push(...ROOT_MARKS.map((name) => disk.answer(QueryKind.kind + path.join(folder, name))));
    for (const name of CONFIG_NAMES) {
      const file = path.join(folder, name);
      const text = disk.answer(QueryKind.content + file) && settingsIn(name, disk.read(file));
      parts.push(text);
      if (text && CODE_ENDINGS.includes(path.extname(name).slice(1))) addModule(file);
      // A configuration that is only a string names a shared configuration.
      const settings: unknown = text && attempt(() => JSON.parse(text));
      if (settings && typeof settings === "string") addImport(settings, folder);
    }
  }
  const changed = [...modules].filter(([file, now]) => memo(firstHashes, file, () => now) !== now);
  return { key: hash(JSON.stringify([parts, [...modules]])), isStale: changed.length > 0 };
}

/** The rest of a package.json changes often, and is nothing to Prettier. */
function settingsIn(name: string, bytes: Buffer | undefined): string {
  const text = String(bytes);
  if (name !== "package.json") return `${text}\n`;
  return attempt(() => JSON.stringify(JSON.parse(text).prettier) ?? "") ?? text;
}
