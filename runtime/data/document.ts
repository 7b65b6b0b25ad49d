import { ReflectError, refuse, type Problem } from "../error.js";
import { documentFaults } from "../problems/document-faults.js";
import { checker, type Need } from "../problems/core-faults.js";
import type { Path } from "../problems/path.js";
import { isPlain, type Data, type DataObject } from "./data.js";
import { quote } from "./describe.js";

export const DOCUMENT_FORMAT = 1;

export const MAX_SIZE = 2 ** 29;

const PROFILES = ["authoring", "build", "save"] as const;

/** The version of a class, and of each of its marked bases, that saved objects were written by. */
export type Versions = {
  version: number;
  bases?: Record<string, number>;
};

export type Row = DataObject & { $id: string; $type: string };

/** The one model behind every saved file. `docs/format.md` describes it. */
export interface DocumentData {
  reflectory: typeof DOCUMENT_FORMAT;
  /** The name by which other documents refer to this one. */
  document?: string;
  profile: (typeof PROFILES)[number];
  /** The highest counted id that it has used, if that object has gone. */
  highestId?: number;
  types: Record<string, Versions>;
  root: Data;
  objects: Row[];
}

export const DOCUMENT_KEYS = [
  "reflectory",
  "document",
  "profile",
  "highestId",
  "types",
  "root",
  "objects",
];

/** The order of rows. Comparing lengths first puts counted ids in numeric order. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
}

function isVersion(data: unknown): boolean {
  return Number.isSafeInteger(data) && (data as number) >= 1;
}

export function checkVersions(need: Need, path: Path, data: DataObject): void {
  const bases = data.bases ?? {};
  need(isVersion(data.version), [...path, "version"], "a version, such as 1", data.version);
  if (!need(isPlain(bases), [...path, "bases"], "versions by class id", bases)) return;
  for (const [id, version] of Object.entries(bases as DataObject)) {
    need(isVersion(version), [...path, "bases", id], "a version, such as 1", version);
  }
}

export function isName(data: unknown): boolean {
  return typeof data === "string" && data !== "";
}

/** A document that has lost its format number is still one, and a `package.json` is not. */
export function isDocument(data: Data): boolean {
  if (!isPlain(data)) return false;
  const keys = DOCUMENT_KEYS.filter((key) => Object.hasOwn(data, key));
  return typeof data.reflectory === "number" || (keys.length >= 3 && keys.includes("objects"));
}

/** Checks all of a document that does not depend on classes. */
export function checkDocument(data: Data): DocumentData {
  if (!isPlain(data) || data.reflectory === undefined) {
    refuse("", documentFaults.notDocument);
  }
  const { reflectory, document, profile, highestId = 1, types, root, objects } = data;
  if (isVersion(reflectory) && reflectory !== DOCUMENT_FORMAT) {
    refuse("reflectory", documentFaults.newerFormat(reflectory, DOCUMENT_FORMAT));
  }

  const problems: Problem[] = [];
  const need = checker(problems);
  need(isVersion(reflectory), ["reflectory"], "a format number", reflectory);
  need(document === undefined || isName(document), ["document"], "a name", document);
  need(PROFILES.includes(profile as never), ["profile"], PROFILES.map(quote).join(" or "), profile);
  need(isVersion(highestId), ["highestId"], "a whole number", highestId);
  need(isPlain(root) || Array.isArray(root), ["root"], "an object or a list", root);
  if (need(isPlain(types), ["types"], "an object", types)) {
    for (const [id, entry] of Object.entries(types as DataObject)) {
      const path: Path = ["types", id];
      if (need(isPlain(entry), path, `versions, such as { "version": 1 }`, entry)) {
        checkVersions(need, path, entry as DataObject);
      }
    }
  }
  if (need(Array.isArray(objects), ["objects"], "a list", objects)) {
    (objects as Data[]).forEach((row, index) => {
      if (isPlain(row) && isName(row.$id) && isName(row.$type)) return;
      const path: Path = ["objects", index];
      if (!need(isPlain(row), path, "an object", row)) return;
      const { $id, $type } = row as DataObject;
      need(isName($id), [...path, "$id"], "an id, as text", $id);
      need(isName($type), [...path, "$type"], "a class id, as text", $type);
    });
  }
  if (problems.length > 0) throw new ReflectError(problems);
  return data as unknown as DocumentData;
}
