import path from "node:path";
import { attempt } from "../../cache/disk.js";
import { withParents } from "../../paths.js";
import { memo } from "../collections.js";
import type { Files } from "../program/files.js";

/** What the scanner needs of a package.json. */
export interface Manifest {
  name: string;
  folder: string;
  /** The "reflectory" key, as written. */
  models: unknown;
  dependsOnReflectory: boolean;
}

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** The name of the package that a manifest describes, which for `@types/three` is `three`. */
export function describedName({ name }: Manifest): string {
  return name.replace(/^@types\/(.+)__/, "@$1/").replace(/^@types\//, "");
}

export class Manifests {
  private readonly byFolder = new Map<string, Manifest | undefined>();

  constructor(private readonly files: Files) {}

  /** The package that holds a file. A package.json without a name only sets the module format. */
  around(file: string): Manifest | undefined {
    const folder = path.dirname(path.resolve(file));
    if (folder === path.resolve(file) || path.basename(folder) === "node_modules") return undefined;
    return memo(this.byFolder, folder, () => read(this.files, folder) ?? this.around(folder));
  }

  /** The package that code in `folder` gets by this name. */
  named(name: string, folder: string): Manifest | undefined {
    const own = this.around(path.join(folder, "package.json"));
    if (own?.name === name) return own;
    for (const parent of withParents(folder)) {
      const file = path.join(parent, "node_modules", name, "package.json");
      if (this.files.fileExists(file)) return this.around(this.files.realpath(file));
    }
    return undefined;
  }
}

function read(files: Files, folder: string): Manifest | undefined {
  const text = files.readFile(path.join(folder, "package.json"));
  // Node and the compiler cannot use a package with broken JSON either, so its imports are reported.
  const json = text && attempt(() => JSON.parse(text));
  if (typeof json?.name !== "string") return undefined;
  const dependsOnReflectory = "reflectory" in { ...json.dependencies, ...json.peerDependencies };
  return { name: json.name, folder, models: json.reflectory, dependsOnReflectory };
}
