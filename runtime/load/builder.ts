import type { Decoder } from "../binary/decoder.js";
import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { DataObject, Fields } from "../data/data.js";
import { quote } from "../data/describe.js";
import type { DocumentData } from "../data/document.js";
import { ReflectError } from "../error.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import type { Setters } from "../setters/setters.js";
import type { Bound } from "./hooks.js";
import type { LiveGraph } from "./live-graph.js";
import type { Loading, LoadOptions } from "./load-document.js";
import type { Table } from "./table.js";

/** The option that passes a value of yours to the classes that are built. */
export interface ContextOption {
  /** The value to pass to each `static create` and `afterLoad`, such as the engine's scene. */
  context?: unknown;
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
  /** With `into`, the live object of each row that has one, by the row's place. */
  matches: (object | undefined)[] | undefined;

  /** The setters that are yet to run. Whoever reads or copies with this builder has to run them. */
  declare setters?: Setters | undefined;
  /** Whether a value that a setter changes is kept, so that a save writes it as it was loaded. */
  declare keepsChanged?: boolean;
  /** Whether a trial has found that an object with side effects has to be built. */
  declare willReachOut?: boolean;

  // `sideEffectSupport` adds these.
  /** Call it once a trial has succeeded. */
  declare endTrial?: () => void;
  /** Starts a trial, unless a load of these classes that fails leaves no trace anyway. */
  declare prepareFor?: (classes: ClassBinding[]) => void;
  /** The subclass that reads a binary file of these classes, if they need one. */
  declare decoderFor?: (base: typeof Decoder) => typeof Decoder | undefined;
  /** For a class with setters, the object that takes the values of `self` until `setters` are run. */
  declare draftFor?: (binding: ClassBinding, self: object, live?: object) => Fields | undefined;
  /** Runs the setters of a document that has been read, or refuses. */
  declare finishSetters?: (loading: Loading, root: unknown) => void;
  /** Gives a live object new values, and says so, if its class has setters. See `edit`. */
  declare editWithSetters?: (
    self: object,
    fields: Field[],
    values: Fields,
    putBack: () => void,
  ) => boolean;
  /** Why an object cannot be built, or a live one filled, as far as that is known without running its code. */
  declare obstacleTo?: (binding: ClassBinding, live?: object) => Fault | undefined;
  /** What `create` gets as `saved`: the fields that `data` has, under today's names. */
  declare savedFields?: (binding: ClassBinding, data?: DataObject) => DataObject;
  /** If a trial is due, it reads a document with stand-ins, and refuses it if a load would. */
  declare tryLoading?: (document: DocumentData, options: LoadOptions) => void;

  /** `inlineSupport` adds it. */
  declare partsFirst?: (due: readonly Bound[]) => readonly Bound[];

  constructor(
    readonly registry: Registry,
    readonly context?: unknown,
  ) {}

  /** The object to put `data` into, or why there is none. */
  make(binding: ClassBinding, data?: DataObject, live?: object): object | Fault {
    const { id, takesSaved, sideEffects } = binding;
    const obstacle = !live && sideEffects && this.obstacleTo?.(binding);
    if (obstacle) return obstacle;
    try {
      if (live) {
        this.live!.log.note(live, binding);
        return live;
      }
      const self = binding.create!(
        this.context,
        takesSaved ? this.savedFields!(binding, data) : undefined,
      );
      if (this.registry.of(self) !== binding) {
        return expected(`create() to give a ${quote(id)}`, this.registry.describeStranger(self));
      }
      if (sideEffects || !isStruct(binding)) this.built.push(self);
      return self;
    } catch (error) {
      return coreFaults.threw(live ? "A getter" : `Creating a ${quote(id)}`, error);
    }
  }

  /** Puts live objects back, and forgets the setters that have yet to run. */
  undo(): void {
    const states = this.live?.log.undo();
    this.setters?.undo(states);
  }

  /** Runs `work`. If that throws, live objects are put back, and a `ReflectError` lists what was built. */
  guard<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.undo();
      if (error instanceof ReflectError) error.built = this.built;
      throw error;
    }
  }
}
