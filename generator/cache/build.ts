import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { QueryKind, attempt, hash, type Disk } from "./disk.js";

const fs = process.getBuiltinModule("node:fs");
const require = createRequire(import.meta.url);

/** By the package's name, since this file runs from two depths: as source, and built. */
export const PACKAGE_FOLDER: string = path.dirname(require.resolve("reflectory/package.json"));
const GENERATOR_FOLDER = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const TEMPLATE_FOLDER = path.join(PACKAGE_FOLDER, "templates");

let files: string[] | undefined;

/** A fingerprint of Reflectory itself. Its version would miss a patched or linked copy. */
export function buildOf(disk: Disk): string {
  files ??= [
    ...["reflectory", "@ts-morph/common", "handlebars"].map((name) =>
      require.resolve(`${name}/package.json`),
    ),
    ...[GENERATOR_FOLDER, TEMPLATE_FOLDER].flatMap((folder) =>
      (attempt(() => fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) ?? [])
        .filter((name) => /(?<!\.d)\.(?:[jt]s|hbs)$/.test(name))
        .map((name) => path.join(folder, name))
        .toSorted(),
    ),
  ];
  return hash(files.map((file) => disk.answer(QueryKind.content + file)).join());
}

export function isPartOfBuild(file: string): boolean {
  return files?.includes(file) ?? false;
}
