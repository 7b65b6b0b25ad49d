import type { Entity } from "../../../world/index.js";
import { matcher } from "../shell/picker.js";
import type { Editor } from "../store/editor.js";
import { idOfObject } from "../store/live-objects.js";

export interface Line {
  entity: Entity;
  depth: number;
}

/** Which entities the hierarchy lists: those that are unfolded, or those that a search finds. */
export class Outline {
  query = "";
  /** Ids, not entities, so that folds survive a rebuild of the objects. */
  readonly #unfolded = new Set<string>();
  #lines: Line[] = [];
  /** The inputs that `#lines` was computed from. */
  #inputs: unknown[] = [];

  constructor(private readonly editor: Editor) {}

  get lines(): readonly Line[] {
    const { tree, documents } = this.editor;
    const inputs = [tree, this.query, this.query && documents];
    if (inputs.some((part, index) => part !== this.#inputs[index])) {
      this.#lines = this.query.trim() ? this.#search() : this.#unfold();
      this.#inputs = inputs;
    }
    return this.#lines;
  }

  indexOf(entity: Entity | undefined): number {
    return this.lines.findIndex((line) => line.entity === entity);
  }

  isOpen(entity: Entity): boolean {
    return this.#unfolded.has(idOfObject(entity));
  }

  setOpen(entity: Entity, open: boolean): void {
    if (open === this.isOpen(entity)) return;
    this.#unfolded[open ? "add" : "delete"](idOfObject(entity));
    this.#inputs = [];
  }

  reveal(entity: Entity): void {
    for (let at = entity.parent; at; at = at.parent) this.setOpen(at, true);
  }

  /** Searches names, tags and the classes of components. */
  #search(): Line[] {
    const { tree, schema, code } = this.editor;
    const matches = matcher(this.query);
    const labels = new Map([...code.registry.classes()].map((c) => [c, schema.label(c.id)]));
    const textOf = ({ name, tag, components }: Entity): string =>
      [name, tag, ...components.map((part) => labels.get(code.registry.of(part)!))].join(" ");
    return tree.entities.filter((e) => matches(textOf(e))).map((entity) => ({ entity, depth: 0 }));
  }

  #unfold(): Line[] {
    const lines: Line[] = [];
    const pending = this.editor.tree.roots.map((entity) => ({ entity, depth: 0 })).reverse();
    for (let line = pending.pop(); line; line = pending.pop()) {
      lines.push(line);
      if (!this.isOpen(line.entity)) continue;
      const depth = line.depth + 1;
      for (const entity of line.entity.children.toReversed()) pending.push({ entity, depth });
    }
    return lines;
  }
}
