import {
  fieldNamed,
  Link,
  LostTarget,
  unescapeKey,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { ActionSlot, Prefab } from "../../../world/index.js";
import { idOf, type Reference } from "../../../world/internal.js";
import type { AssetEntry } from "../../inspector/index.js";
import type { Handle, Override, Step } from "../../inspector/internal.js";
import { focusedIn, Panel, Store, styleSheet } from "../../inspector/internal.js";
import { classesFor, pickClass } from "../shell/picker.js";
import { namesOf } from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import { baseOf } from "../store/entities.js";
import { storeFields } from "../store/fields.js";
import { documentOf, idOfObject } from "../store/live-objects.js";
import { resourcesOf } from "../store/resources.js";
import { embedded } from "../styles/embedded.js";
import { nameOf, namesIn } from "./labels.js";

/** The objects that the inspected document may refer to: none inside another scene or prefab. */
function referable(editor: Editor): object[] {
  return [...editor.liveObjects.documents].flatMap(([name, live]) => {
    if (name === editor.focus.document) return live.all();
    const [root] = editor.rootsOf(name);
    return root instanceof Prefab ? [root] : editor.library.isScene(name) ? [] : live.all();
  });
}

function assets(editor: Editor): AssetEntry[] {
  const documents = (["scene", "prefab"] as const).flatMap((type) =>
    namesOf(editor, type).map((id) => ({ id, type })),
  );
  return [...resourcesOf(editor), ...documents];
}

/** If a handle is a field of live objects, those objects, each with the field's key. */
function fieldsOf({ code }: Editor, handle: Handle): [object, string][] {
  const { parent } = handle;
  const name = parent && handle.id.slice(parent.id.length + 1);
  return (parent?.values ?? []).flatMap((value): [object, string][] => {
    const field = value instanceof Link && fieldNamed(code.registry.of(value.target), name!);
    return field ? [[value.target, field.key]] : [];
  });
}

/** The handle of the field that a handle is, or is within. */
function topOf(editor: Editor, handle: Handle): Handle {
  let top = handle;
  while (top.parent && fieldsOf(editor, top).length === 0) top = top.parent;
  return top;
}

/** The fields of a handle whose saved values cannot be read, each with its name in data and the reason. */
function unreadIn(editor: Editor, handle: Handle): [object, name: string, reason: string][] {
  return fieldsOf(editor, handle).flatMap(([object, key]) => {
    const { name } = editor.code.registry.require(object).fields.find((each) => each.key === key)!;
    const live = editor.liveObjects.documents.get(documentOf(object) ?? "");
    const reason = live?.unreadReason(object, name);
    return reason === undefined ? [] : [[object, name, reason]];
  });
}

/** An inspector store that uses the editor's history, and updates the viewport during a drag. */
class DocumentStore extends Store {
  /** The field that the open gesture has given a value. */
  #edited: Handle | undefined;

  constructor(private readonly editor: Editor) {
    super(editor.schema, {
      objects: () => referable(editor),
      assets: () => assets(editor),
      nameOf: (object) => nameOf(editor, object),
    });
  }

  protected override recordStep({ changes }: Step): void {
    const fields = [...changes].map(([object, { after }]) => [object, after] as const);
    fields.push(...this.#takeUnread());
    this.#store(fields);
  }

  /** The default stands in for a value that cannot be read, so giving it changes only the document. */
  override finish(): void {
    super.finish();
    const fields = this.#takeUnread();
    if (fields.length > 0) this.#store(fields);
  }

  override unreadReasonOf(handle: Handle): string | undefined {
    const [, , reason] = unreadIn(this.editor, handle)[0] ?? [];
    return reason && `The saved value cannot be used, so the default is shown. ${reason}`;
  }

  override nameOfLost(data: Data): string | undefined {
    const target = data instanceof Link && data.target;
    if (!(target instanceof LostTarget)) return undefined;
    const reference = target.reference as Reference;
    const { $document } = reference;
    if ($document === undefined) return "Deleted object";
    if (!this.editor.documents.has($document)) return $document;
    const names = namesIn(this.editor).object($document, idOf(reference));
    return `${names.join(" › ") || "Deleted object"} (in ${$document})`;
  }

  #takeUnread(): (readonly [object, DataObject])[] {
    const unread = this.#edited ? unreadIn(this.editor, this.#edited) : [];
    this.#edited = undefined;
    return unread.map(([object, name]) => [object, { [name]: this.read(object)[name]! }]);
  }

  #store(fields: (readonly [object, DataObject])[]): void {
    storeFields(this.editor, `Change ${unescapeKey(Object.keys(fields[0]![1])[0]!)}`, fields);
  }

  /** No two rows of a document hold one struct, so the other objects need no search. */
  override known(): readonly object[] {
    return super.known([]);
  }

  override overrideOf(handle: Handle): Override | undefined {
    const { editor } = this;
    const top = topOf(editor, handle);
    const fields = fieldsOf(editor, top).filter(([object]) => baseOf(editor, object) !== undefined);
    if (fields.length === 0) return undefined;
    // An override covers a whole field, so the rows within a field have no mark of their own.
    const set = (top === handle ? fields : []).filter(([object, key]) =>
      editor.drafts.overrides(documentOf(object)!, idOfObject(object)).includes(key),
    );
    const run = (verb: "apply" | "revert", label: string) => (): void => {
      editor.change(`${label} ${handle.label}`, (drafts) => {
        for (const [object, key] of set) drafts[verb](documentOf(object)!, idOfObject(object), key);
      });
    };
    const isSet = (): boolean => set.length > 0;
    return { isSet, apply: run("apply", "Apply"), revert: run("revert", "Revert") };
  }

  override askForClass(types: string[], add: (make: () => object) => void): void {
    // A slot only wraps its action with an on/off switch, so the user picks the action's class.
    const isSlot = types.join() === "reflectory:ActionSlot";
    const classes = classesFor(this.editor, isSlot ? ["reflectory:any.trigger"] : types);
    if (!isSlot && classes.length === 1) return add(classes[0]!.create!);
    const anchor = focusedIn(document) ?? document.body;
    const [title, wanted] = isSlot ? ["Add an action", "@trigger class"] : ["Add an item"];
    const pick = ({ create }: (typeof classes)[number]): void =>
      add(isSlot ? () => new ActionSlot(create!()) : create!);
    pickClass(this.editor, anchor, title, classes, pick, wanted);
  }

  override preview(...edit: Parameters<Store["preview"]>): boolean {
    const accepted = super.preview(...edit);
    if (accepted) this.#edited = topOf(this.editor, edit[0]);
    this.editor.valuesChanged.send(this.targets);
    return accepted;
  }

  override cancel(): boolean {
    this.#edited = undefined;
    const cancelled = super.cancel();
    if (cancelled) this.editor.valuesChanged.send(this.targets);
    return cancelled;
  }

  override undo(): boolean {
    this.finish();
    return this.editor.restore("before");
  }

  override redo(): boolean {
    this.finish();
    return this.editor.restore("after");
  }
}

/** An inspector panel for objects of one class, whose edits are written to the documents. */
export class Section extends Panel {
  constructor(editor: Editor, follow: Panel["follow"]) {
    const host = document.createElement("reflectory-inspector");
    host.dataset.theme = "dark";
    super(host, new DocumentStore(editor), editor.code.extras.customWidgets ?? {});
    this.root.adoptedStyleSheets.push(styleSheet(embedded));
    this.follow = follow;
    this.store.listener = () => this.render();
  }

  show(targets: readonly object[]): void {
    const { store } = this;
    const same = targets.length === store.targets.length;
    if (same && targets.every((target, at) => target === store.targets[at])) store.refresh();
    else this.select(targets);
  }
}
