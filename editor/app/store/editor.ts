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
import type { Listing } from "../../server/internal.js";
import type { Disk } from "./disk.js";
import { changedNames, History, type Focus } from "./history.js";
import { documentOf, idOfObject, LiveObjects } from "./live-objects.js";
import { Signal } from "./signal.js";
import { EditorSchema } from "./stand-ins.js";
import { Tree } from "./tree.js";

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

/** The editor's state: the documents, their live objects, the history and what is shown. */
export class Editor {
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

  constructor(
    code: ProjectCode,
    readonly disk: Disk,
    documents: Documents,
    focus: Focus | undefined,
  ) {
    this.focus = focus ?? { stage: undefined, document: undefined, ids: [] };
    this.setCode(code, documents);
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

  /** Switches to reloaded code. Documents are plain data, so nothing is lost. */
  setCode(code: ProjectCode, documents: Documents = this.documents): void {
    const widgets = collectWidgets({ uses: [builtIn, code.widgets], types: [] });
    this.schema = new EditorSchema(withWorld(code.registry), widgets);
    const { registry } = this.schema;
    this.code = { ...code, registry, widgets, ownRegistry: code.registry };
    this.drafts = editContent(registry);
    this.#show(this.disk.migrate(registry, documents), {}, true);
    this.edited.send();
  }

  /** Picks up the files that were changed outside the editor. */
  readDisk(listing: Listing): void {
    const documents = this.disk.read(listing, this.documents);
    const names = changedNames(this.documents, documents);
    this.history.forget(names);
    if (names.length > 0) this.#show(this.disk.migrate(this.code.registry, documents), {}, true);
    this.edited.send();
    this.changed.send();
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
    this.history.push(label, documents, this.documents, { before, after: this.focus });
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
    const state = this.history.restore(side, this.documents);
    if (!state) return false;
    this.#show(state[0], { item: undefined, ...state[1] });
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
