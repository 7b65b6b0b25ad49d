import { html, nothing, type TemplateResult } from "lit/html.js";
import { isSparse, Link, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { commonIds, idsOf, type Id } from "../store/entries.js";
import { entryLens, itemLens, pairsLens } from "../store/lenses.js";
import { initialValue, unusedValue } from "../store/initial-values.js";
import type { Node, NodeOf } from "../store/nodes.js";
import { duplicate } from "../store/duplicate.js";
import { iconButton } from "../view/icons.js";
import type { MenuItem } from "../view/menu.js";
import { row } from "../view/row.js";
import { domId, type ItemRow, type Parts, type View } from "../view/view.js";
import { items, LONG_LIST, reveal } from "../view/virtual-list.js";
import { showsAllOptions } from "./select.js";
import { MIXED } from "./text-box.js";

/** How a list, a set or a map behaves in the widget that they share. */
export interface Collection {
  /** Makes a new item, given the existing ones. */
  create(list: Data[]): Data;
  /** The handle that an item's row shows, and optionally a replacement for its label. */
  item(entry: Handle): [Handle, TemplateResult?];
  entry: Node;
  /** The node of an item, or of a map's value. */
  of: Node;
  /** Whether the same item may appear twice. */
  repeats: boolean;
  /** Whether the user can reorder items. */
  ordered: boolean;
  /** Renders a replacement for the add button. */
  adder?: (add: (create: () => Data) => void) => TemplateResult;
}

export function collection(view: View, handle: Handle, kind: Collection): Parts {
  const lists = handle.values.map((list) => (Array.isArray(list) ? list : []));
  const ids = commonIds(lists);
  const count = ids[0]!.length;
  const { disabled, label } = handle;
  /** A row's entry in each target. */
  const idsAt = (index: number): Id[] => ids.map((each) => each[index]!);
  const entryAt = (index: number): Handle =>
    handle.part(kind.entry, {
      lens: entryLens(lists, idsAt(index)),
      label: `${label} ${index}`,
      item: true,
    });

  /** Focuses the row that is at `index` now, or else the collection's own. */
  const focusOn = (index: number): void => {
    reveal(view, handle, index);
    const item = view.root
      .getElementById(domId(handle, "items"))
      ?.querySelector(`:scope>*>[data-index="${index}"] .grip`);
    ((item ?? view.root.getElementById(domId(handle, "grip"))) as HTMLElement | null)?.focus();
  };
  const add = (create: (list: Data[]) => Data): void => {
    view.folds.set(handle.id, true);
    // A new key is one that no target has.
    handle.edit((old) => {
      // The game may have emptied a slot since this was shown.
      if (isSparse(old)) return old;
      const list = Array.isArray(old) ? old : [];
      return [
        ...list,
        create(kind.repeats ? list : (handle.values.filter(Array.isArray) as Data[][]).flat()),
      ];
    });
    reveal(view, handle, count);
  };

  const itemRow = (index: number, entry: Handle): TemplateResult => {
    const [shown, head] = kind.item(entry);
    const own = idsAt(index);
    /** Changes each list that still has the entry, which is at `at` by now. `find` finds any other. */
    const change = (
      update: (list: Data[], at: number, find: (entry: Id[]) => number) => unknown,
      focus: number,
      changed = own,
    ): void => {
      const accepted = handle.edit((old, target) => {
        const find = (each: Id[]): number => idsOf(Object(old)).indexOf(each[target]!);
        if (isSparse(old) || find(changed) < 0) return old;
        const list = [...(old as Data[])];
        update(list, find(changed), find);
        return list;
      });
      if (accepted) focusOn(focus);
    };
    const move = (to: number, moved?: Id[]): void => {
      if (to < 0 || to >= count) return;
      change(
        (list, at, find) =>
          find(idsAt(to)) < 0 || list.splice(find(idsAt(to)), 0, ...list.splice(at, 1)),
        to,
        moved,
      );
    };
    const remove = (): void => change((list, at) => list.splice(at, 1), Math.min(index, count - 2));
    const copy = (): void =>
      change(
        (list, at) => list.splice(at + 1, 0, duplicate(kind.entry, list[at]!, view.store.schema)),
        index + 1,
      );
    const action = (name: string, keys: string, applies: boolean, run: () => void): MenuItem => ({
      label: name,
      keys,
      run: applies && !disabled && run,
    });
    const item: ItemRow = {
      index,
      ids: own,
      list: handle.id,
      closed: count > LONG_LIST / 4,
      remove,
      focusItem: (to) => focusOn(Math.max(0, Math.min(to, count - 1))),
      actions: [
        action("Move up", "Alt+↑", kind.ordered && index > 0, () => move(index - 1)),
        action("Move down", "Alt+↓", kind.ordered && index < count - 1, () => move(index + 1)),
        action("Duplicate", "", kind.repeats, copy),
        action("Remove", "Delete", true, remove),
      ],
      ...(head && { head }),
      ...(kind.ordered && !disabled && { move }),
    };
    return row(view, shown, item);
  };

  const counted = count === 0 ? "Empty" : `${count} ${count > 1 ? "items" : "item"}`;
  const size = lists.some(({ length }) => length !== count) ? MIXED : counted;
  const { of } = kind;
  const isOwned = of.shape === "struct" || of.shape === "inline";
  const lacksClass = isOwned && !view.store.schema.concrete(of.types, of.shape === "struct")[0];
  const adder =
    kind.adder?.(add) ??
    iconButton("add", `Add to ${label}`, () => add(kind.create), disabled || lacksClass);
  return {
    control: html`<span class="summary">${size}</span>${adder}`,
    body: count > 0 ? () => items(view, handle, ids[0]!, entryAt, itemRow) : undefined,
  };
}

/** A reference that cannot be empty has to be picked before it can be added. */
function referenceAdder(
  view: View,
  handle: Handle,
  types: string[],
  add: (create: () => Data) => void,
): TemplateResult {
  const { catalog } = view.store;
  const [id, objects] = [domId(handle, "add"), catalog.objects(types)];
  const change = (event: Event): void => {
    const control = event.target as HTMLSelectElement;
    const object = objects[control.selectedIndex - 1];
    control.selectedIndex = 0;
    if (object) add(() => new Link(object));
  };
  const options = showsAllOptions(view, id, objects.length)
    ? objects.map((object) => html`<option>${catalog.nameOf(object)}</option>`)
    : nothing;
  return html`<select
    id=${id}
    class="adder"
    aria-label="Add to ${handle.label}"
    ?disabled=${handle.disabled || objects.length === 0}
    @focus=${() => view.render()}
    @change=${change}
  >
    <option>Add…</option>
    ${options}
  </select>`;
}

export function listKind(
  { container, of }: NodeOf<"list">,
  view: View,
  handle: Handle,
): Collection {
  const { store, hints } = handle;
  const kind: Collection = {
    entry: of,
    of,
    repeats: container !== "set",
    ordered: true,
    item: (entry) => [entry],
    create: (list) =>
      container === "set" ? unusedValue(of, list, store, hints) : initialValue(of, store, hints),
  };
  if (of.shape === "reference") kind.adder = (add) => referenceAdder(view, handle, of.types, add);
  if (of.shape === "inline" && store.askForClass) {
    kind.adder = (add) => {
      const ask = (): void => store.askForClass!(of.types, (make) => add(() => new Link(make())));
      return iconButton("add", `Add to ${handle.label}`, ask, handle.disabled);
    };
  }
  return kind;
}

export function mapWidget(node: NodeOf<"map">, view: View, whole: Handle): Parts {
  const { container, key, of } = node;
  const handle = container === "map" ? whole : whole.part(node, { lens: pairsLens(key) });
  const { store, hints } = handle;
  const pair: Node = { shape: "tuple", items: [key, of], required: 2 };
  return collection(view, handle, {
    entry: pair,
    of,
    repeats: false,
    // An object lists its numeric keys in numeric order, whatever order they were given in.
    ordered: container === "map" || key.shape !== "number",
    create(pairs) {
      const keys = pairs.map((pair) => (pair as Data[])[0]!);
      return [unusedValue(key, keys, store, {}), initialValue(of, store, hints)];
    },
    item(entry) {
      const label = `${entry.label} key`;
      const keyHandle = entry.part(key, { lens: itemLens(0), label, hints: {} });
      const { control, body } = view.widget(keyHandle);
      // A key with parts of its own needs rows, so the entry is then shown as a pair.
      if (body) return [entry.part({ ...pair, labels: ["Key", "Value"] })];
      return [entry.part(of, { lens: itemLens(1) }), html`${control}`];
    },
  });
}
