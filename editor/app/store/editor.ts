import type { Side } from "../../../project/merge/index.js";
import type { Registry } from "../../../runtime/index.js";
import {
  collectWidgets,
  Fault,
  faultOf,
  problemsOf,
  type Widgets,
} from "../../../runtime/internal.js";
import { editContent, Entity, type Drafts } from "../../../world/index.js";
import {
  editFaults,
  Expander,
  Library,
  localIdsIn,
  rootOf,
  SCENE,
  withWorld,
  type Documents,
} from "../../../world/internal.js";
import { widgets as builtIn } from "../../../world/generated/editor/index.js";
import type { EditorWindow, InspectorOptions } from "../../inspector/index.js";
import type { FileChange, Listing } from "../../server/internal.js";
import { Disk } from "./disk.js";
import { changedNames, History, renamedIn, type Focus } from "./history.js";
import type { Layers } from "./layer.js";
import { documentOf, idOfObject, LiveObjects } from "./live-objects.js";
import { Signal } from "./signal.js";
import { EditorSchema } from "./stand-ins.js";
import { Tree } from "./tree.js";
import { UnsavedWork } from "./unsaved-work.js";

/** What the module that the configuration's `editor` names may export. */
export interface Extras extends Pick<InspectorOptions, "customWidgets"> {
  windows?: Readonly<Record<string, EditorWindow>>;
}

export interface ProjectCode {
  registry: Registry;
  widgets: Widgets;
  extras: Extras;
}

export interface Notice {
  text: string;
  level: "info" | "error";
}

/** The scene that the game starts with, or else any scene. */
function firstScene(library: Library): string | undefined {
  const scenes = library.named(SCENE);
  const [settings] = library.named("reflectory:GameSettings");
  const wanted = settings && rootOf(library.documents.get(settings)!)?.firstScene;
  return scenes.find((name) => name === wanted) ?? scenes[0];
}

/**
 * The editor's state: the documents, their live objects, the history and what is shown. The documents
 * always follow from three things: the files in `disk`, the classes in `code` and the edits in `work`.
 */
export class Editor {
  readonly disk = new Disk();
  readonly work: UnsavedWork;
  /** The documents whose files changed under unsaved edits, until the user has taken note or saved. */
  readonly merged = new Set<string>();
  readonly history = new History();
  /** Sent when anything that is shown may have changed. */
  readonly changed = new Signal();
  /** Sent when the documents have changed or been saved. */
  readonly edited = new Signal();
  /** Sent with the live objects whose values have changed, even in the middle of a gesture. */
  readonly valuesChanged = new Signal<readonly object[]>();
  readonly notices = new Signal<Notice>();
  /** `registry` has the built-in classes and stand-ins. Cvars belong to `ownRegistry`, the game's own. */
  code!: ProjectCode & { ownRegistry: Registry };
  schema!: EditorSchema;
  drafts!: Drafts;
  liveObjects!: LiveObjects;
  tree!: Tree;
  focus: Focus;
  /** The open scene or, from within a prefab, the scene that was open before. */
  lastScene: string | undefined;

  /** `layers` are the unsaved edits of an earlier visit. */
  constructor(
    code: ProjectCode,
    listing: Listing,
    focus?: Focus,
    layers: Map<string, Layers> = new Map(),
  ) {
    this.focus = focus ?? { stage: undefined, document: undefined, ids: [] };
    this.work = new UnsavedWork(this.disk, layers);
    this.#read(listing);
    this.setCode(code);
  }

  get library(): Library {
    return this.drafts.expander.library;
  }

  get documents(): Documents {
    return this.library.documents;
  }

  get selection(): Entity[] {
    const { stage, ids } = this.focus;
    return ids.map((id) => this.liveObjects.get(stage, id) as Entity);
  }

  /** The root of a loaded document, or the items if its root is a list. */
  rootsOf(name: string | undefined): object[] {
    const root = this.documents.get(name ?? "")?.root ?? null;
    return localIdsIn(root)
      .map((id) => this.liveObjects.get(name, id))
      .filter((object) => object !== undefined);
  }

  /** Switches to reloaded code, under which the documents are worked out afresh. */
  setCode(code: ProjectCode): void {
    const shown = this.drafts?.expander.library.documents ?? new Map();
    const widgets = collectWidgets({ uses: [builtIn, code.widgets], types: [] });
    this.schema = new EditorSchema(withWorld(code.registry), widgets);
    const { registry } = this.schema;
    this.code = { ...code, registry, widgets, ownRegistry: code.registry };
    this.drafts = editContent(registry);
    this.#show(this.work.rebase(registry, shown), {}, true);
    this.edited.send();
  }

  /** Picks up the files that were changed outside the editor, and merges them with the unsaved edits. */
  readDisk(listing: Listing): void {
    const { work, documents } = this;
    const blocked = (): string => [...work.blocked().keys()].join();
    const before = blocked();
    if (this.#read(listing) || blocked() !== before) {
      const next = work.rebase(this.code.registry, documents);
      if (changedNames(documents, next).length > 0) this.#show(next, {}, true);
    }
    this.edited.send();
    this.changed.send();
  }

  /** Records that a plan of the `sent` documents has been written, and shows the files as they now are. */
  markSaved(
    plan: Map<string, FileChange>,
    versions: Record<string, string | null>,
    sent: Documents,
  ): void {
    const { documents } = this;
    for (const [name, change] of plan) {
      this.disk.markSaved(name, change, versions[change.path]!, sent.get(name));
      this.work.markSaved(name, sent.get(name), documents.get(name));
    }
    this.merged.clear();
    this.#show(this.work.rebase(this.code.registry, documents), {});
    this.edited.send();
  }

  /** Settles a document's conflicts with its file for one side, as one undo step. */
  settle(name: string, side: Side): void {
    if (!this.work.conflicts.has(name)) return;
    const [documents, before] = [new Map(this.documents), this.focus];
    const changes = new Map([[name, this.work.settle(documents, name, side)]]);
    this.#show(documents, {}, true);
    this.merged.delete(name);
    const label = side === "ours" ? `Keep my changes to ${name}` : `Take ${name} from disk`;
    this.history.push({ label, changes, focus: { before, after: this.focus } });
    this.edited.send();
  }

  show(focus: Partial<Focus>): void {
    this.#show(this.documents, { item: undefined, ...focus });
  }

  select(entities: readonly Entity[]): void {
    this.show({ document: this.focus.stage, ids: entities.map(idOfObject) });
  }

  /** Adds an entity to the selection, or removes it. */
  toggleSelected(entity: Entity): void {
    const others = this.selection.filter((each) => each !== entity);
    this.select(others.length < this.selection.length ? others : [...others, entity]);
  }

  /**
   * Runs `work` on the drafts as one undo step, and shows the focus that it returns. If `work`
   * throws, nothing changes, and a notice says why.
   */
  change(label: string, work: (drafts: Drafts) => Partial<Focus> | void): boolean {
    const { drafts, focus: before, documents } = this;
    const { expander } = drafts;
    try {
      const focus = work(drafts);
      this.#show(this.documents, focus ? { item: undefined, ...focus } : {});
    } catch (error) {
      // A live object may hold the refused value, so all are rebuilt.
      this.#show(expander.library.documents, before, true);
      this.fail(error);
      return false;
    }
    const changes = this.work.record(documents, this.documents);
    this.history.push({ label, changes, focus: { before, after: this.focus } });
    this.edited.send();
    return true;
  }

  /** Sets a field of live objects in their documents, as one undo step. `value` is in its saved form. */
  set(label: string, objects: readonly object[], field: string, value: unknown): void {
    this.change(label, (drafts) => {
      for (const each of objects) drafts.set(documentOf(each)!, idOfObject(each), field, value);
    });
  }

  /** Replaces the documents. Call it inside `change`, to make that an undo step. */
  setDocuments(documents: Documents): void {
    if (documents === this.documents) return;
    this.drafts.expander = new Expander(new Library(this.code.registry, documents));
  }

  /** Undoes a step with `"before"`, and redoes one with `"after"`. */
  restore(side: "before" | "after"): boolean {
    const step = this.history.take(side);
    if (!step) return false;
    const documents = new Map(this.documents);
    for (const [name, change] of step.changes) this.work.restore(documents, name, change, side);
    this.#show(documents, { item: undefined, ...step.focus[side] });
    this.edited.send();
    return true;
  }

  notify(text: string): void {
    this.notices.send({ text, level: "info" });
  }

  /** Shows an error, with entities' names in place of their ids. */
  fail(error: unknown): void {
    const nameOf = (detail: unknown): unknown => {
      const object =
        typeof detail === "string" ? this.liveObjects.get(this.focus.stage, detail) : undefined;
      const type = this.code.registry.of(object)?.id;
      if (!type) return detail;
      return object instanceof Entity ? object.name : this.schema.label(type);
    };
    const messages = problemsOf(error).map((problem) => {
      const { code, details, wording } = faultOf(problem);
      return code in editFaults
        ? String(new Fault(code, details.map(nameOf), wording))
        : problem.message;
    });
    this.notices.send({ text: [...new Set(messages)].join(". "), level: "error" });
  }

  /** Returns whether any document's file has changed. */
  #read(listing: Listing): boolean {
    const { changed, renamed } = this.disk.read(listing);
    for (const [from, to] of renamed) {
      if (!this.work.rename(from, to)) continue;
      this.history.rename(from, to);
      this.focus = renamedIn(this.focus, from, to);
    }
    for (const name of changed) {
      if (this.work.layers.has(name) && this.disk.files.has(name)) this.merged.add(name);
      else this.merged.delete(name);
    }
    return changed.length > 0;
  }

  #show(documents: Documents, wanted: Partial<Focus>, rebuild = false): void {
    this.setDocuments(documents);
    const focus = { ...this.focus, ...wanted };
    const exists = (name: string | undefined): boolean => documents.has(name ?? "");
    if (!exists(focus.stage)) focus.stage = firstScene(this.library);
    if (!exists(focus.document)) focus.document = focus.stage;
    if (this.library.isScene(focus.stage ?? "")) this.lastScene = focus.stage;

    const { expander } = this.drafts;
    const canSync = !rebuild && focus.stage === this.focus.stage;
    const result = canSync ? this.liveObjects.sync(expander) : undefined;
    if (!result) this.liveObjects = new LiveObjects(expander, focus.stage);
    if (!result || result.structureChanged) this.tree = new Tree(this.rootsOf(focus.stage)[0]);

    const isEntity = (id: string): boolean =>
      this.liveObjects.get(focus.stage, id) instanceof Entity;
    this.focus = { ...focus, ids: this.tree.isMalformed ? [] : focus.ids.filter(isEntity) };
    if (result?.objects.length) this.valuesChanged.send(result.objects);
    this.changed.send();
  }
}
