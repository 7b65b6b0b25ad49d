import { noChange, type ChildPart } from "lit/html.js";
import { Directive, directive } from "lit/directive.js";
import {
  clearPart,
  insertPart,
  removePart,
  setChildPartValue,
  setCommittedValue,
} from "lit/directive-helpers.js";

type Item = readonly [key: unknown, value: unknown];

class Keyed extends Directive {
  #parts: Map<unknown, ChildPart> | undefined;

  render(_items: Item[]): unknown {
    return noChange;
  }

  override update(container: ChildPart, [items]: [Item[]]): unknown {
    if (!this.#parts) clearPart(container);
    setCommittedValue(container);
    const parts = (this.#parts ??= new Map());
    const values = new Map(items);
    for (const [key, part] of parts) {
      if (values.has(key)) continue;
      parts.delete(key);
      removePart(part);
      part.endNode.remove();
    }
    let next: ChildPart | undefined;
    for (const [key, value] of [...values].reverse()) {
      const part = parts.get(key);
      const hasFocus = part?.startNode.nextElementSibling?.matches(":focus-within");
      next = hasFocus ? part : insertPart(container, next, part);
      parts.set(key, setChildPartValue(next!, value));
    }
    return noChange;
  }
}

/**
 * A list whose items keep their elements, by key. Unlike Lit's `repeat`, it never moves the item that has
 * the focus, which would lose that and what is being typed: the others move around it.
 */
export const keyed = directive(Keyed);
