import { ReflectError, type Registry } from "../../../runtime/index.js";
import { collectWidgets, reason, type Widgets } from "../../../runtime/internal.js";
import { editContent, Entity, type Drafts } from "../../../world/index.js";
import {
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
import { Schema } from "../../inspector/internal.js";
import type { Listing } from "../../server/internal.js";
import type { Disk } from "./disk.js";
import { changedNames, History, type Focus } from "./history.js";
import { idOfObject, Mirror } from "./mirror.js";
import { Signal } from "./signal.js";
import { Tree } from "./tree.js";

/** What the module that the configuration's `editor` names may export. */
export interface Extras extends Pick<InspectorOptions, "customWidgets"> {
  windows?: Readonly<Record<string, EditorWindow>>;
}

/** All that the editor knows of a project's code. */
export interface Code {
  registry: Registry;
  widgets: Widgets;
  extras: Extras;
}

export interface Notice {
  text: string;
  level: "info" | "error";
}

/** The one that the game starts with, or else any. */
function firstScene(library: Library): string | undefined {
  const scenes = library.named(SCENE);
  const [settings] = library.named("reflectory:GameSettings");
  const wanted = settings && rootOf(library.documents.get(settings)!)?.firstScene;
  return scenes.find((name) => name === wanted) ?? scenes[0];
}

/** The editor's state: the documents, their live objects, the history and what is shown. */
export class Editor {
  readonly history = new History();
  /** Anything that is shown may have changed. */
  readonly changed = new Signal();
  /** The documents have changed, or been saved. */
  readonly edited = new Signal();
  /** These live objects have other values, perhaps in the middle of a gesture. */
  readonly touched = new Signal<readonly object[]>();
  readonly notices = new Signal<Notice>();
  /** With the built-in classes added. Cvars belong to `ownRegistry`, which the game knows. */
  code!: Code & { ownRegistry: Registry };
  schema!: Schema;
  drafts!: Drafts;
  mirror!: Mirror;
  tree!: Tree;
  focus: Focus;

  constructor(
    code: Code,
    readonly disk: Disk,
    documents: Documents,
    focus: Focus | undefined,
  ) {
    this.focus = focus ?? { stage: undefined, document: undefined, ids: [] };
    this.#load(code, documents);
  }

  get library(): Library {
    return this.drafts.expander.library;
  }

  get documents(): Documents {
    return this.library.documents;
  }

  get selection(): Entity[] {
    const { stage, ids } = this.focus;
    return ids.map((id) => this.mirror.get(stage, id) as Entity);
  }

  /** The objects at the top of a document that is loaded: one, or the items of a list. */
  rootsOf(name: string | undefined): object[] {
    const root = this.documents.get(name ?? "")?.root ?? null;
    return localIdsIn(root).flatMap((id) => this.mirror.get(name, id) ?? []);
  }

  /** Carries on with other classes. Documents are plain data, so nothing is lost. */
  setCode(code: Code): void {
    this.#load(code, this.documents);
    this.edited.send();
  }

  /** Follows the files that others have changed. */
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

  open(stage: string): void {
    this.show({ stage, document: stage, ids: [] });
  }

  select(entities: readonly Entity[]): void {
    this.show({ document: this.focus.stage, ids: entities.map(idOfObject) });
  }

  /**
   * Does `work` on the drafts as one step of undo, and shows what it returns. If it throws, nothing
   * changes, and a notice says why.
   */
  change(label: string, work: (drafts: Drafts) => Partial<Focus> | void): boolean {
    const { drafts, focus: before, documents } = this;
    const { expander } = drafts;
    try {
      const focus = work(drafts);
      this.#show(this.documents, focus ? { item: undefined, ...focus } : {});
    } catch (error) {
      // A live object may have the refused value, so all are made anew.
      this.#show(expander.library.documents, before, true);
      this.fail(error);
      return false;
    }
    this.history.push(label, documents, this.documents, { before, after: this.focus });
    this.edited.send();
    return true;
  }

  /** For the `work` of a change to whole documents. */
  setDocuments(documents: Documents): void {
    if (documents === this.documents) return;
    this.drafts.expander = new Expander(new Library(this.code.registry, documents));
  }

  travel(side: "before" | "after"): boolean {
    const state = this.history.travel(side, this.documents);
    if (!state) return false;
    this.#show(state[0], { item: undefined, ...state[1] });
    this.edited.send();
    return true;
  }

  say(text: string): void {
    this.notices.send({ text, level: "info" });
  }

  /** Shows an error, with entities' names in place of their ids. */
  fail(error: unknown): void {
    const messages =
      error instanceof ReflectError
        ? error.problems.map(({ message }) => message)
        : [reason(error)];
    const text = [...new Set(messages)].join(". ").replace(/"([^"]+)"/g, (quoted, id: string) => {
      const object = this.mirror.get(this.focus.stage, id);
      const type = this.code.registry.of(object)?.id;
      return type
        ? `"${object instanceof Entity ? object.name : this.schema.label(type)}"`
        : quoted;
    });
    this.notices.send({ text, level: "error" });
  }

  #load(code: Code, documents: Documents): void {
    const registry = withWorld(code.registry);
    const widgets = collectWidgets({ uses: [builtIn, code.widgets], types: [] });
    this.code = { ...code, registry, widgets, ownRegistry: code.registry };
    this.schema = new Schema(registry, widgets);
    this.drafts = editContent(registry);
    this.#show(this.disk.migrate(registry, documents), {}, true);
  }

  #show(documents: Documents, wanted: Partial<Focus>, anew = false): void {
    this.setDocuments(documents);
    const focus = { ...this.focus, ...wanted };
    const exists = (name: string | undefined): boolean => documents.has(name ?? "");
    if (!exists(focus.stage)) focus.stage = firstScene(this.library);
    if (!exists(focus.document)) focus.document = focus.stage;

    const { expander } = this.drafts;
    const keeps = !anew && focus.stage === this.focus.stage;
    const difference = keeps ? this.mirror.follow(expander) : undefined;
    if (!difference) this.mirror = new Mirror(expander, focus.stage);
    if (!difference || difference.reshaped) this.tree = new Tree(this.rootsOf(focus.stage)[0]);

    const isEntity = (id: string): boolean => this.mirror.get(focus.stage, id) instanceof Entity;
    this.focus = { ...focus, ids: this.tree.isTangled ? [] : focus.ids.filter(isEntity) };
    if (difference?.objects.length) this.touched.send(difference.objects);
    this.changed.send();
  }
}
