// What locks tell a merge about classes.
import fs from "node:fs";
import path from "node:path";
import {
  kindOf,
  loadProject,
  memo,
  namesObjects,
  readRecentLocks,
  withParents,
  type Lock,
  type LockedClass,
  type LockedField,
  type LockedType,
} from "../../generator/internal.js";
import { escapeKey } from "../../runtime/internal.js";
import { aliasesOf, type ListKind, type MergeHints } from "./hints.js";

const KEYED = /^(\{"(optional|nullable)":)*\{"(map"|(list|set)":\{"reference")/;

export class MergeSchema implements MergeHints {
  #locks: Lock[] | undefined;
  readonly #classes = new Map<string, LockedClass[]>();

  /** `read` is called only once a merge needs to know. */
  constructor(private readonly read: () => Lock[] = () => []) {}

  /** For a file's project, if it is in one. */
  static of(file: string): MergeSchema {
    return new MergeSchema(() => {
      const names = ["reflectory.config.json", "reflectory.lock.json"];
      const cwd = [...withParents(path.dirname(path.resolve(file)))].find((folder) =>
        names.some((name) => fs.existsSync(path.join(folder, name))),
      );
      const project = cwd && loadProject({ cwd }).project;
      return project ? readRecentLocks(project) : [];
    });
  }

  aliases(type: string, of: "fields" | "properties"): Map<string, string> {
    const tables = this.#find(type).flatMap(({ fields, objects = {} }) =>
      of === "fields" ? [fields] : Object.values(objects),
    );
    const fields = tables.flatMap(Object.entries<LockedField>);
    return aliasesOf(fields.map(([name, { was = [] }]) => [name, ...was].map(escapeKey)));
  }

  tags(type: string): string[] {
    const text = JSON.stringify(this.#find(type).map(({ fields, objects }) => [fields, objects]));
    return [...text.matchAll(/\],"tag":("(?:\\.|[^"\\])*")/g)].map(([, tag]) =>
      escapeKey(JSON.parse(tag!) as string),
    );
  }

  listKind(type: string, field: string, isDeeper: boolean): ListKind {
    const types = this.#typesOf(type, field).map((parts) => JSON.stringify(parts).slice(1));
    if (!isDeeper && types.length > 0 && types.every((text) => KEYED.test(text))) return "keyed";
    return types.some((text) => text.includes('{"tuple":')) ? "tuple" : undefined;
  }

  hasUntaggedObjects(type: string, field: string): boolean {
    const isThere = (part: unknown): boolean => {
      if (typeof part !== "object" || part === null) return false;
      const members = (part as { oneOf?: LockedType[] }).oneOf;
      const objects = Array.isArray(members)
        ? members.filter((each) => kindOf(each) === "object")
        : [];
      return objects.length > 1 || Object.values(part).some(isThere);
    };
    return isThere(this.#typesOf(type, field));
  }

  /** By lock, a field's type, with its class's object types if it names one. */
  #typesOf(type: string, field: string): unknown[][] {
    return this.#find(type).flatMap(({ fields, objects }) =>
      Object.entries(fields)
        .filter(([name, { was = [] }]) => [name, ...was].map(escapeKey).includes(field))
        .map(([, each]) => (namesObjects(each.type) ? [each.type, objects] : [each.type])),
    );
  }

  #find(id: string): LockedClass[] {
    return memo(this.#classes, id, () =>
      (this.#locks ??= this.read()).flatMap(({ classes }) =>
        Object.entries(classes).flatMap(([name, each]) =>
          name === id || each.was?.includes(id) ? [each] : [],
        ),
      ),
    );
  }
}
