import {
  fieldNamed,
  encodeDocument,
  Origins,
  printDocument,
  type Data,
  type DataObject,
  type DocumentData,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { Prefab, Scene } from "../classes/documents.js";
import { Content, type ContentOptions } from "../content/content.js";
import { Expander } from "../content/expand.js";
import { isBinary, readFiles, withWorld, type ContentFiles } from "../content/files.js";
import { ENTITY, headOf, isInstance, keyOf } from "../content/instance.js";
import { Library, rowsOf } from "../content/library.js";
import { resave } from "./resave.js";
import { migrateAll } from "./documents.js";
import { Edit } from "./edit.js";
import { apply, revert } from "./overrides.js";
import { createPrefab, createVariant, instanceRow } from "./prefabs.js";
import { attach, duplicate, move, remove, type Place } from "./structure.js";
import { fragmentOf, setField } from "./values.js";

/** The options of `editContent`. */
export interface DraftOptions {
  /** Ids are drawn at random, so that branches merge. A test can give a seeded source. */
  random?: (() => number) | undefined;
}

/**
 * Content that is being edited, as documents. An object is named by its document and its id, and one
 * within an instance by a path such as `"door1/hinge"`. An edit that throws changes nothing.
 */
export class Drafts {
  /** @internal The current documents. Assigning an earlier value is an undo. */
  expander: Expander;
  readonly #files: ContentFiles;
  readonly #opened = new Map<string, { file: string; document: DocumentData; overdue: boolean }>();
  readonly #random: () => number;

  /** @internal */
  constructor(registry: Registry, files: ContentFiles, { random = Math.random }: DraftOptions) {
    const read = readFiles(files);
    const saved = new Library(registry, new Map([...read].map(([name, [, data]]) => [name, data])));
    const { documents, overdue } = migrateAll(saved);
    for (const [name, [file]] of read) {
      this.#opened.set(name, { file, document: documents.get(name)!, overdue: overdue.has(name) });
    }
    this.expander = new Expander(new Library(registry, documents));
    this.#files = files;
    this.#random = random;
  }

  /**
   * Returns an object in its saved form, with the values that a game would load. Without an id, it
   * returns the document's root.
   */
  read(document: string, id?: string): DataObject {
    const edit = this.#begin();
    const { $ref } = Object(edit.library.documents.get(document)?.root) as DataObject;
    return JSON.parse(JSON.stringify(edit.row(document, id ?? String($ref)))) as DataObject;
  }

  /**
   * Returns the names of the fields that this document overrides, or adds to, on an object of an
   * instance.
   */
  overrides(document: string, id: string): string[] {
    const { registry, documents } = this.expander.library;
    const saved = documents.get(document);
    const row = saved && rowsOf(saved).get(headOf(id));
    const { type = "", fields, added = {} } = (isInstance(row) && row.overrides?.[keyOf(id)]) || {};
    const names = [
      ...Object.keys(fields ?? {}),
      ...Object.keys(added).filter((at) => added[at]!.length > 0),
    ];
    return names.map((name) => fieldNamed(registry.find(type), name)?.key ?? name);
  }

  /**
   * Makes a document from live objects, such as `new Scene()`, a material or a list of definitions.
   * Objects that are added later refer to such a prefab, definition or material, and do not copy
   * it.
   */
  create(document: string, root: object): void {
    const members = this.edit((edit) => {
      const fragment = fragmentOf(edit, root, document);
      edit.create(document, fragment.root, fragment);
      return fragment.members;
    });
    const source = { name: document, highestId: 0 };
    for (const [member, id] of root instanceof Scene ? [] : members) {
      if (member === root || !(root instanceof Prefab)) Origins.set(member, { id, source });
    }
  }

  /** Adds a copy of a live entity, component or other `inline` object, and gives its id. */
  add(document: string, object: object, place: Place = {}): string {
    return this.edit((edit) => {
      const { id: type } = edit.registry.require(object);
      const fragment = fragmentOf(edit, object, document);
      edit.draft(document).include(fragment);
      attach(edit, document, fragment.top.slice(0, 1), type, place);
      return fragment.top[0]!;
    });
  }

  /** Adds an instance of a prefab, and gives its id, which is also that of its root. */
  instantiate(document: string, prefab: string, place: Place = {}): string {
    return this.edit((edit) => {
      const row = instanceRow(edit, edit.newId(), prefab);
      const type = edit.expander.copy(document, row).rows.get(row.$id)?.$type ?? ENTITY;
      edit.draft(document).include({ rows: [row], types: {} });
      attach(edit, document, [row.$id], type, place);
      new Expander(edit.finish()).row(document, row.$id);
      return row.$id;
    });
  }

  /**
   * Gives a field a value, in its saved form. Within an instance this makes an override, which
   * later changes to the prefab do not affect.
   */
  set(document: string, id: string, field: string, value: unknown): void {
    this.edit((edit) => setField(edit, document, id, field, value as Data));
  }

  /** Moves an object to another owner, or to another place in its list. Its own values are kept. */
  move(document: string, id: string, place: Place): void {
    this.edit((edit) => move(edit, document, id, place));
  }

  /** Removes objects with all that they own. Other references to them become stale. */
  remove(document: string, ids: readonly string[]): void {
    this.edit((edit) => remove(edit, document, ids));
  }

  /** Copies objects as one set, each next to its original, and gives the ids of the copies. */
  duplicate(document: string, ids: readonly string[]): string[] {
    return this.edit((edit) => duplicate(edit, document, ids));
  }

  /** Turns entities of one parent into a new prefab, and gives the id of the instance that replaces them. */
  createPrefab(document: string, ids: readonly string[], name: string): string {
    return this.edit((edit) => createPrefab(edit, document, ids, name));
  }

  /**
   * Makes a variant: a document that follows a prefab, a definition or a material. Returns the id
   * to pass to `set` to override its fields.
   */
  createVariant(base: string, name: string): string {
    return this.edit((edit) => createVariant(edit, base, name));
  }

  /**
   * Moves a field's override into the prefab. Without a field, it moves all overrides of the
   * object. For an instance's root that means all overrides of the instance, except its name,
   * position and rotation.
   */
  apply(document: string, id: string, field?: string): void {
    this.edit((edit) => {
      apply(edit, document, id, field);
      new Expander(edit.finish()).row(document, headOf(id));
    });
  }

  /** Removes the overrides that `apply` would move. */
  revert(document: string, id: string, field?: string): void {
    this.edit((edit) => revert(edit, document, id, field));
  }

  /**
   * Returns every file by its path. A file that needs no change is returned as it was given. A new
   * document is `<name>.json`.
   */
  files(): Record<string, string | Uint8Array> {
    const { library } = this.expander;
    const files = { ...this.#files };
    const isEdited = (name: string): boolean =>
      library.documents.get(name) !== this.#opened.get(name)?.document;
    const names = [...library.documents.keys()];
    for (const name of names.some(isEdited) ? names : []) {
      const { file = `${name}.json`, overdue } = this.#opened.get(name) ?? {};
      if (!isEdited(name) && !overdue) continue;
      const document = resave(library, name);
      files[file] = isBinary(files[file])
        ? encodeDocument(library.registry, document)
        : printDocument(document, false);
    }
    return files;
  }

  /** Returns the content as it is now, for a game to play. Later edits do not affect it. */
  open(options: ContentOptions = {}): Content {
    return new Content(this.expander.library, options);
  }

  /** @internal */
  edit<Result>(work: (edit: Edit) => Result): Result {
    const edit = this.#begin();
    const result = work(edit);
    this.expander = new Expander(edit.finish());
    return result;
  }

  #begin(): Edit {
    const letter = (): string =>
      "abcdefghijkmnpqrstuvwxyz23456789"[Math.floor(this.#random() * 32)]!;
    // An id starts with a letter, so that it is never taken for a numeric one.
    return new Edit(this.expander, () => `o${Array.from({ length: 9 }, letter).join("")}`);
  }
}

/**
 * Opens a content folder for editing from code, with the edits that the level editor makes. Without
 * `files` it starts empty.
 * @throws {ReflectError} with the problems of every file that is not a document.
 * @example
 * ```ts
 * const drafts = editContent(registry);
 * drafts.create("gate", new Prefab(new Entity("Gate")));
 * drafts.create("yard", new Scene());
 * drafts.instantiate("yard", "gate");
 * Object.keys(drafts.files()).sort(); // gives ["gate.json", "yard.json"]
 * ```
 */
export function editContent(
  registry: Registry,
  files: ContentFiles = {},
  options: DraftOptions = {},
): Drafts {
  return new Drafts(withWorld(registry), files, options);
}
