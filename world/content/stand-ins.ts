// An object of a class with side effects is built only when the game is sure to get it. Until then
// a stand-in takes its place: an object of the class's prototype, on which none of its code has run.
import {
  openView,
  Reader,
  type Builder,
  type ClassBinding,
  type Data,
  type DataObject,
  type Fields,
  type Path,
  type Row,
  type Table,
} from "../../runtime/internal.js";

/** What a row's objects with side effects become. With `"data"` the row is kept, as if its class were unknown. */
export type Fate = "built" | "stand-in" | "data";

export interface Plan {
  builder: Builder;
  fateOf(id: string): Fate;
}

export interface StandIn {
  binding: ClassBinding;
  /** The id of the row that it is, or is in. */
  id: string;
  path: Path;
}

/** Its saved fields are plain properties, which hide the class's accessors. */
function createStandIn({ fields, class: type }: ClassBinding): object {
  const properties = fields.map(({ key, shape }) => {
    const value = shape[0] === "list" ? [] : undefined;
    return [key, { value, writable: true, enumerable: true }];
  });
  return Object.create(type().prototype as object, Object.fromEntries(properties)) as object;
}

/** An object of the class that is only tried or looked at. An abstract class has none. */
export function createBlank(binding: ClassBinding | undefined): object | undefined {
  return binding?.create && (binding.sideEffects ? createStandIn(binding) : binding.create());
}

/** What the fields of each object with side effects held when a world built it. */
const startingValues = /* @__PURE__ */ new WeakMap<object, Map<string, unknown>>();

/** A field's default. Where only a constructor with side effects could tell, it is the value that the field has. */
export function defaultOf(binding: ClassBinding, self: object, key: string): unknown {
  if (!binding.sideEffects) return openView(binding, binding.create!())[key];
  return startingValues.get(self)?.get(key) ?? (self as Fields)[key];
}

/** Reads a document by a `Plan`. */
export class PlanReader extends Reader {
  readonly standIns = new Map<object, StandIn>();
  /** In pairs: the id of a row, and an object that one of its fields was given. */
  readonly links: unknown[] = [];
  #id = "";

  constructor(
    table: Table,
    private readonly plan: Plan,
  ) {
    super(plan.builder.registry, table, plan.builder);
  }

  override start(origin: Row | string, data?: Data): void {
    super.start(origin, data);
    this.#id = typeof origin === "string" ? "" : origin.$id;
  }

  override reference<Result>(...types: string[]): Result {
    const target = super.reference<Result>(...types);
    this.links.push(this.#id, target);
    return target;
  }

  override create(binding: ClassBinding, data: DataObject | undefined): object | undefined {
    const fate = this.plan.fateOf(this.#id);
    if (fate === "data") return undefined;
    if (!binding.sideEffects) return super.create(binding, data);
    const self = fate === "built" ? super.create(binding, data) : createStandIn(binding);
    if (self && fate === "built") {
      const keys = binding.fields.flatMap(({ key, accessor }) => (accessor ? [] : key));
      startingValues.set(self, new Map(keys.map((key) => [key, (self as Fields)[key]])));
    } else if (self) this.standIns.set(self, { binding, id: this.#id, path: this.path() });
    return self;
  }
}

/** Keeps the objects and structs that have side effects as data, so that they are written back as they are. */
export class KeepingReader extends Reader {
  override create(binding: ClassBinding, data: DataObject | undefined): object | undefined {
    return binding.sideEffects ? undefined : super.create(binding, data);
  }

  override struct<Result>(...types: string[]): Result {
    const id = (this.data as DataObject | null | undefined)?.$type ?? types[0];
    return this.registry.find(id as string)?.sideEffects ? this.hide() : super.struct(...types);
  }
}
