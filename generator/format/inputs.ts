import { createRequire } from "node:module";
import path from "node:path";
import { QueryKind, attempt, type Disk } from "../cache/disk.js";
import { hash } from "../cache/hash.js";
import { withParents } from "../paths.js";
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

/** Anything in a configuration that could be a path or a package's name. */
const WORD = /[\w@.][\w@./-]*/g;
const IMPORTED = /(?:from|import|require|resolve|URL)\s*\(?\s*["']([^"'\n]+)["']/g;

export interface FormatInputs {
  /** A fingerprint of all that decides what Prettier prints. */
  key: string;
  /** By path, the hash of each module that formatting may load, and that Node would then keep. */
  modules: Map<string, string>;
}

/**
 * Finds Prettier, its configurations and what they name, without loading any. A file that cannot
 * be told from the text, such as one with a computed name, is missed.
 */
export function findFormatInputs({ root, out }: FormatPlace, disk: Disk): FormatInputs {
  const parts: string[] = [];
  const modules = new Map<string, string>();
  const addModule = (file: string): void => {
    if (modules.has(file)) return;
    modules.set(file, disk.answer(QueryKind.content + file));
    if (file.split(path.sep).includes("node_modules")) return;
    const text = disk.read(file)?.toString() ?? "";
    for (const [, name] of text.matchAll(IMPORTED)) addNamed(name!, path.dirname(file));
  };
  const addNamed = (name: string, folder: string): void => {
    if (/^\.\.?\//.test(name)) {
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
  addNamed("prettier", root);
  for (const folder of withParents(path.join(out, "editor"))) {
    parts.push(...ROOT_MARKS.map((name) => disk.answer(QueryKind.kind + path.join(folder, name))));
    for (const name of CONFIG_NAMES) {
      const file = path.join(folder, name);
      const text =
        disk.answer(QueryKind.content + file) && settingsIn(name, String(disk.read(file)));
      parts.push(text);
      if (!text || name === ".editorconfig") continue;
      if (CODE_ENDINGS.includes(path.extname(name).slice(1))) addModule(file);
      // Plugins, and a shared configuration. Prettier's options and their values have no such marks.
      for (const word of new Set(text.match(WORD))) {
        if (!/[/@]|prettier|plugin.|config/.test(word)) continue;
        for (const base of new Set([folder, root])) addNamed(word, base);
      }
    }
  }
  return { key: hash(JSON.stringify([parts, [...modules]])), modules };
}

/** The rest of a package.json changes often, and is nothing to Prettier. */
function settingsIn(name: string, text: string): string {
  if (name !== "package.json") return `${text}\n`;
  return attempt(() => JSON.stringify(JSON.parse(text).prettier) ?? "") ?? text;
}
