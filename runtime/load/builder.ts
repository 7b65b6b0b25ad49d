import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import type { DataObject } from "../data/data.js";
import { quote } from "../data/describe.js";
import { ReflectError } from "../error.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import { savedName } from "./cursor.js";
import type { LiveGraph } from "./live-graph.js";
import type { Table } from "./table.js";

export interface ContextOption {
  /** What each `static create` and `afterLoad` is given, such as the engine's scene. */
  context?: unknown;
}

/** What `create` gets as `saved`: the fields that `data` has, under today's names. */
function savedFields({ fields }: ClassBinding, data: DataObject = {}): DataObject {
  const names = fields.map((field) => [field.key, savedName(field, data)]);
  return Object.fromEntries(names.flatMap(([key, name]) => (name ? [[key, data[name]]] : [])));
}

/** Gives a load or a copy its objects. */
export class Builder {
  /** The objects with identity that it built, and the structs that have side effects. */
  built: object[] = [];
  /** In a trial, the objects are empty stand-ins. No factory or setter runs, and no live object changes. */
  isTrial = false;
  /** After a trial, its rows. One that the game is not given stays data, like one of an unknown class. */
  tried: Table | undefined;
  /** Present with `into`. */
  live: LiveGraph | undefined;
  /** With `into`, the live object of each row that has one. */
  matches: Map<unknown, object> | undefined;
  /** For an edit: the live struct that some data stands for, which is then taken as it is. */
  structOf: ((data: DataObject) => object | undefined) | undefined;

  constructor(
    readonly registry: Registry,
    readonly context?: unknown,
  ) {}

  /** Why an object cannot be built, or a live one filled, as far as that is known without running its code. */
  obstacleTo(binding: ClassBinding, live?: object): Fault | undefined {
    const { id, construct, needsContext } = binding;
    if (!construct && !live) return coreFaults.notConstructed(id);
    const needs = live ? needsContext === "afterLoad" : needsContext;
    return needs && this.context === undefined ? coreFaults.missingContext(id) : undefined;
  }

  /** The object to put `data` into, or why there is none. */
  make(binding: ClassBinding, data?: DataObject, live?: object): object | Fault {
    if (this.isTrial) return Object.create(binding.class().prototype) as object;
    if (live) return this.live!.save(live, binding);
    const { id, takesSaved, sideEffects } = binding;
    const obstacle = sideEffects && this.obstacleTo(binding);
    if (obstacle) return obstacle;
    try {
      const self = binding.create!(
        this.context,
        takesSaved ? savedFields(binding, data) : undefined,
      );
      if (this.registry.of(self) !== binding) {
        return expected(`create() to give a ${quote(id)}`, this.registry.describeStranger(self));
      }
      if (sideEffects || !isStruct(binding)) this.built.push(self);
      return self;
    } catch (error) {
      return coreFaults.threw(`Creating a ${quote(id)}`, error);
    }
  }

  /** Runs `work`. If that throws, live objects are put back, and a `ReflectError` lists what was built. */
  guard<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.live?.reset();
      if (error instanceof ReflectError) error.built = this.built;
      throw error;
    }
  }
}
