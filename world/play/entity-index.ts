import type { Registry } from "../../runtime/index.js";
import { memo, type Class } from "../../runtime/internal.js";
import { withDescendants, isOfClass, type Entity } from "../classes/entity.js";
import { hasHook } from "./guard.js";

/**
 * Cached lists of a world's entities and components, valid until the tree changes. They are in tree
 * order, which a save game keeps, so a restored world runs its objects in the same order.
 */
export class EntityIndex {
  readonly entities: readonly Entity[];
  #parts: object[] | undefined;
  readonly #byClass = new Map<unknown, readonly object[]>();
  readonly #byHook = new Map<string, readonly object[]>();
  readonly #byTag = new Map<string, readonly Entity[]>();

  constructor(
    private readonly registry: Registry,
    roots: readonly Entity[],
  ) {
    this.entities = withDescendants(roots);
  }

  /** The components of the active entities. */
  get parts(): readonly object[] {
    if (!this.#parts) {
      this.#parts = [];
      for (const { activeInTree, components } of this.entities) {
        if (activeInTree) for (const component of components) this.#parts.push(component);
      }
    }
    return this.#parts;
  }

  ofClass<Part>(type: Class<Part>): readonly Part[] {
    const find = (): object[] => this.parts.filter((part) => isOfClass(part, type));
    return memo(this.#byClass, type, find) as readonly Part[];
  }

  /** `kind` keeps a component's own method from being taken for another kind's hook. */
  withHook(hook: string, kind?: string): readonly object[] {
    const fits = (part: object): boolean =>
      hasHook(part, hook) && (!kind || this.registry.of(part)?.kind === kind);
    return memo(this.#byHook, hook, () => this.parts.filter(fits));
  }

  tagged(tag: string): readonly Entity[] {
    return memo(this.#byTag, tag, () =>
      this.entities.filter((at) => at.activeInTree && at.tag === tag),
    );
  }
}
