import fs from "node:fs";
import path from "node:path";
import { attempt, Stop, type FileChange } from "../../generator/internal.js";
import type { Products } from "../../world/internal.js";
import { hashOf } from "./assets.js";
import { cannotBe, replaceAll } from "./replace.js";

const FOLDER = "resources";
const RESOURCE_NAME = /^[0-9a-f]{64}(\.\w+)?$/;
const REMEDY = "The last build is as it was. Remove the cause and build again.";

/** The files of a build's assets, each once. */
export class Resources {
  /** By hash. */
  readonly files = new Map<string, { name: string; source: string }>();

  constructor(private readonly content: string) {}

  /** An asset's place in the build. It keeps an extension, by which servers choose a media type. */
  add(location: string): string {
    const source = path.join(this.content, location);
    let hash: string;
    try {
      hash = hashOf(source);
    } catch (error) {
      throw new Stop("RF809", cannotBe("read", source, error), REMEDY);
    }
    const name = hash + (/\.\w+$/.exec(location)?.[0].toLowerCase() ?? "");
    if (!this.files.has(hash)) this.files.set(hash, { name, source });
    return `${FOLDER}/${this.files.get(hash)!.name}`;
  }
}

/** The change that gives a product its new bytes, unless it has them. */
function productChanges(file: string, after: Uint8Array): FileChange[] {
  const before = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  if (before?.length && before.toString("latin1", 0, 4) !== "RFLB") {
    throw new Error("it is not a file that Reflectory wrote");
  }
  return before?.equals(after) ? [] : [{ file, before, after }];
}

/**
 * New resources have new names, so they go in beside the last build's, and those are removed only once
 * the two products are replaced. Other files in the folder are never touched.
 * @throws {Stop}
 */
export function writeProducts(out: string, products: Products, { files }: Resources): void {
  const folder = path.join(out, FOLDER);
  const copies: FileChange[] = [];
  const changes: FileChange[] = [];
  let file = out;
  try {
    for (const name of ["classes", "game"] as const) {
      changes.push(...productChanges((file = path.join(out, `${name}.bin`)), products[name]));
    }
    fs.mkdirSync((file = folder), { recursive: true });
    for (const [hash, { name, source }] of files) {
      if (fs.existsSync((file = path.join(folder, name))) && hashOf(file) === hash) continue;
      const copyTo = (staged: string): void => {
        fs.copyFileSync(source, staged);
        if (hashOf(staged) !== hash) throw new Error("its source changed while this ran");
      };
      copies.push({ file, after: copyTo });
    }
  } catch (error) {
    throw new Stop("RF809", cannotBe("written", file, error), REMEDY);
  }
  replaceAll([...copies, ...changes], "RF809");
  const wanted = new Set([...files.values()].map(({ name }) => name));
  for (const name of fs.readdirSync(folder)) {
    if (RESOURCE_NAME.test(name) && !wanted.has(name))
      attempt(() => fs.rmSync(path.join(folder, name)));
  }
}
