import { accepts, isStruct, type Fields } from "../../../runtime/internal.js";
import type { Schema } from "./schema.js";

/** An asset that a picker can offer. */
export interface AssetEntry {
  id: string;
  /** The `"texture"` of `Asset<"texture">`. */
  type: string;
  name?: string | undefined;
}

/** What the host knows and the inspector cannot. Each function is asked again as the game runs. */
export interface CatalogOptions {
  /**
   * The objects that references may be given. A reference to any other is marked as stale. Without
   * it, pickers offer the targets and what they have been seen to refer to.
   */
  objects?: (() => Iterable<object>) | undefined;
  /** The assets that asset fields may be given. Without it, an asset's id is typed. */
  assets?: (() => Iterable<AssetEntry>) | undefined;
  /** What to call an object. It defaults to its `name`, or to its class and a number. */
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

  /** Forgets what the host last said. */
  refresh(): void {
    this.#objects = this.#assets = undefined;
    this.#fitting.clear();
  }

  /** Starts over with these objects, as the only ones seen. */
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

  /** `undefined` if the host lists none at all. */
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
