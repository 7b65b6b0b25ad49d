import type { correctByClasses } from "../binary/correct-layouts.js";
import type { Layout } from "../binary/layout.js";
import type { CvarField } from "../cvars/declaration.js";
import { isPlain } from "../data/data.js";
import { describeValue } from "../data/describe.js";
import { refuse } from "../error.js";
import type { ClassHistory, History } from "../load/history.js";
import type { migrateDocument } from "../load/migration.js";
import { expected } from "../problems/core-faults.js";
import type { Field } from "./field.js";
import { registryFaults } from "./faults.js";
import type { Binding, ClassBinding, ValueBinding } from "./binding.js";

/** The version of the contract between generated code and `reflectory/codegen`. */
const CONTRACT = 6;

export interface RegistrySpec {
  contract: number;
  /** The optional parts of the runtime that its types need. */
  needs?: (() => void)[];
  uses?: Registry[];
  retired?: string[];
  /** A function, so that the modules it names may import the registry. */
  bindings: () => Binding[];
  cvars?: () => CvarField[];
  history?: History;
}

interface Index {
  classes: Map<string, ClassBinding>;
  values: Map<string, ValueBinding>;
  former: Map<string, ClassBinding>;
  prototypes: Map<unknown, ClassBinding>;
  retired: Set<string>;
  history: Map<string, ClassHistory>;
}

/**
 * The marked classes of a project and of the packages that it uses. Import `registry` from your
 * generated index, and pass it to the functions that need it.
 */
export class Registry {
  readonly #spec: RegistrySpec;
  /** @internal `migrationSupport` adds it. */
  declare migrator?: typeof migrateDocument;
  /** @internal `untypedSupport` adds it. */
  declare untypedLayout?: (entry: (key: unknown, make: () => Layout) => number) => Layout;
  /** @internal `untypedSupport` adds it. */
  declare correctByClasses?: typeof correctByClasses;
  /** @internal See `holdersOf`. */
  readonly holders: Map<ClassBinding, readonly Field[]> = new Map();
  #built: Index | undefined;
  #lastPrototype: unknown;
  #lastBinding: ClassBinding | undefined;
  #lastValue: ValueBinding | undefined;

  /** @internal */
  constructor(spec: RegistrySpec) {
    if (spec.contract > CONTRACT) refuse("", registryFaults.newerBindings);
    this.#spec = spec;
    for (const add of spec.needs ?? []) add();
  }

  get #index(): Index {
    return (this.#built ??= this.#build());
  }

  #build(): Index {
    const { uses = [], retired = [], history, bindings } = this.#spec;
    const index: Index = {
      classes: new Map(),
      values: new Map(),
      former: new Map(),
      prototypes: new Map(),
      retired: new Set([...retired, ...uses.flatMap((used) => [...used.#index.retired])]),
      history: new Map(
        uses.flatMap((used) => [...used.#index.history]).concat(history?.classes ?? []),
      ),
    };
    const inherited = uses.flatMap((used) => [...used.classes(), ...used.#index.values.values()]);
    for (const binding of new Set([...inherited, ...bindings()])) {
      if (index.classes.has(binding.id) || index.values.has(binding.id)) {
        refuse("", registryFaults.sameTypeId(binding.id));
      }
      if (binding.binds === "value") index.values.set(binding.id, binding);
      else {
        index.classes.set(binding.id, binding);
        index.prototypes.set((binding.type = binding.class()).prototype, binding);
        for (const id of binding.was) index.former.set(id, binding);
      }
    }
    return index;
  }

  /** @internal */
  classes(): Iterable<ClassBinding> {
    return this.#index.classes.values();
  }

  /** @internal Those of its packages come first. One that two packages use is listed twice. */
  cvars(): CvarField[] {
    const { uses = [], cvars } = this.#spec;
    return [...uses.flatMap((used) => used.cvars()), ...(cvars?.() ?? [])];
  }

  /** @internal The class with this id, today or formerly. */
  find(id: string): ClassBinding | undefined {
    return this.#index.classes.get(id) ?? this.#index.former.get(id);
  }

  /** @internal The exact class of `value`. A subclass that is not marked has none. */
  of(value: unknown): ClassBinding | undefined {
    if (typeof value !== "object" || value === null) return undefined;
    const prototype: unknown = Object.getPrototypeOf(value);
    // Lists mostly hold one class, and comparing is quicker than looking up.
    if (prototype !== this.#lastPrototype) {
      this.#lastBinding = this.#index.prototypes.get(prototype);
      this.#lastPrototype = prototype;
    }
    return this.#lastBinding;
  }

  /** @internal Why `of` found nothing. With `takesAny`, an object of any marked class would have done. */
  describeStranger(value: unknown, takesAny = false): string {
    const found = describeValue(value);
    for (let base = value; base instanceof Object; base = Object.getPrototypeOf(base)) {
      const binding = this.of(base);
      if (binding) {
        return `${found}, which extends "${binding.id}" but is not in the registry. Mark it and generate again`;
      }
    }
    return takesAny &&
      typeof value === "object" &&
      value &&
      !Array.isArray(value) &&
      !isPlain(value)
      ? `${found}, which is not in the registry. Mark its class, or import it from its package in your sources, and generate again`
      : found;
  }

  /** @internal Like `of`, but it refuses an object whose class it lacks. */
  require(value: unknown): ClassBinding {
    return (
      this.of(value) ??
      refuse("", expected("an object of a marked class", this.describeStranger(value, true)))
    );
  }

  /** @internal */
  value(id: string): ValueBinding {
    if (this.#lastValue?.id !== id) this.#lastValue = this.#index.values.get(id);
    return this.#lastValue ?? refuse("", registryFaults.unknownValueType(id));
  }

  /** @internal */
  historyOf({ id }: ClassBinding): ClassHistory | undefined {
    return this.#index.history.get(id);
  }

  /** @internal */
  isRetired(id: string): boolean {
    return this.#index.retired.has(id);
  }
}

export function defineRegistry(spec: RegistrySpec): Registry {
  return new Registry(spec);
}
