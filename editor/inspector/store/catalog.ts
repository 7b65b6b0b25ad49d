import { accepts, isStruct, type Fields } from "../../../runtime/internal.js";
import type { Schema } from "./schema.js";

/** An asset that a picker can offer. */
export interface AssetEntry {
  id: string;
  /** The `"texture"` of `Asset<"texture">`. */
  type: string;
  name?: string | undefined;
}

/** Objects, assets and names that the host supplies. The functions are called on every refresh. */
export interface CatalogOptions {
  /**
   * The objects that a reference may point to. A reference to any other object is marked as stale.
   * By default, pickers offer the targets and the objects that they have been seen to refer to.
   */
  objects?: (() => Iterable<object>) | undefined;
  /** The assets that asset fields offer. By default, the user types an asset's id. */
  assets?: (() => Iterable<AssetEntry>) | undefined;
  /** An object's display name. It defaults to its `name`, or to its class and a number. */
  nameOf?: ((object: object) => string | undefined) | undefined;
}

export function fitsAsset(wanted: string, type: string): boolean {
  return wanted === "*" || type === "*" || wanted === type;
}

/** The objects and assets that pickers offer. */
export class Catalog {
  readonly #seen = new Set<object>();
  readonly #numbers = new WeakMap<object, number>();
  readonly #counts = new Map<string, number>();
  #objects: Set<object> | undefined;
  #assets: AssetEntry[] | undefined;
  readonly #fitting = new Map<string, object[]>();

  constructor(
    private readonly schema: Schema,
    private readonly options: CatalogOptions,
  ) {}

  /** Drops the cached lists, so that the host is asked again. */
  refresh(): void {
    this.#objects = this.#assets = undefined;
    this.#fitting.clear();
  }

  /** Replaces the set of seen objects. */
  reset(objects: readonly object[]): void {
    this.#seen.clear();
    for (const object of objects) this.see(object);
  }

  see(object: object): void {
    if (!this.#seen.has(object)) this.#fitting.clear();
    this.#seen.add(object);
  }

  has(object: object): boolean {
    return this.#all().has(object);
  }

  objects(types: string[]): object[] {
    const key = types.join();
    if (!this.#fitting.has(key)) {
      const fitting = [...this.#all()].filter((object) => {
        const binding = this.schema.registry.of(object);
        return binding && !isStruct(binding) && accepts(types, binding);
      });
      this.#fitting.set(key, fitting);
    }
    return this.#fitting.get(key)!;
  }

  /** The assets of a type, or `undefined` if the host supplies no list of assets. */
  assets(type: string): AssetEntry[] | undefined {
    if (!this.options.assets) return undefined;
    this.#assets ??= [...this.options.assets()];
    return this.#assets.filter((asset) => fitsAsset(type, asset.type));
  }

  ownName(object: object): string | undefined {
    const name = this.options.nameOf?.(object) ?? (object as Fields).name;
    return typeof name === "string" && name ? name : undefined;
  }

  nameOf(object: object): string {
    const name = this.ownName(object);
    if (name) return name;
    const label = this.schema.label(this.schema.registry.require(object).id);
    if (!this.#numbers.has(object)) {
      this.#counts.set(label, (this.#counts.get(label) ?? 0) + 1);
      this.#numbers.set(object, this.#counts.get(label)!);
    }
    return `${label} ${this.#numbers.get(object)}`;
  }

  #all(): Set<object> {
    const { objects } = this.options;
    return objects ? (this.#objects ??= new Set(objects())) : this.#seen;
  }
}
