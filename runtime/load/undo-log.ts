// What live objects held before a load filled them, so that a load that fails can put it back.
import { openView, type ClassBinding } from "../bindings/binding.js";
import type { Copier } from "../copy/copier.js";
import { put, sized, type Fields } from "../data/data.js";
import { keptDocuments, keptFields, type SideTable } from "../data/kept.js";
import { Origins } from "../data/origin.js";
import { putBack, SHALLOW } from "./snapshot.js";

/** A generated `copy` to its `target` puts the value of each field in `slots`, from `at` on. */
export interface Recorder {
  target: Fields;
  slots: unknown[];
  at: number;
}

/** An object, the values of its fields, and its class. */
export type State = [self: object, values: Fields, binding: ClassBinding];

/** The slots in a chunk. Making another such list is quicker than growing a long one. */
const CHUNK = 2048;

const KEPT = [keptFields, keptDocuments];

/** Each class has one for good, so that engines can inline its setters in that class's `copy`. */
function recorderOf({ fields }: ClassBinding): Recorder {
  const setters = {};
  fields.forEach(({ key }, place) =>
    Object.defineProperty(setters, key, {
      set(value) {
        recorder.slots[recorder.at + place] = value;
      },
    }),
  );
  const recorder: Recorder = { target: Object.create(setters) as Fields, slots: [], at: 0 };
  return recorder;
}

export class UndoLog {
  /** Gives the value to note for a field. */
  copier: Copier = SHALLOW;
  /** Each object, its class and its values, one after the other. An object for each state would be slower. */
  readonly #chunks: unknown[][] = [];
  /** The last chunk, and how much of it is used. */
  #slots: unknown[] = [];
  #end = 0;
  /** The entries that the load has replaced, in threes: the side table, the object and its entry. */
  readonly #replaced: unknown[] = [];

  /** Notes an object that is about to be filled. Its kept data goes, since the load brings its own. */
  note(self: object, binding: ClassBinding): void {
    const recorder = (binding.recorder ??= recorderOf(binding));
    const size = 2 + binding.fields.length;
    if (this.#end + size > this.#slots.length) {
      this.#chunks.push((this.#slots = sized(CHUNK + size)));
      this.#end = 0;
    }
    const slots = this.#slots;
    const at = this.#end;
    if (recorder.slots !== slots) recorder.slots = slots;
    recorder.at = at + 2;
    binding.copy(openView(binding, self), recorder.target, this.copier);
    // Only now, since a getter may have thrown.
    slots[at] = self;
    slots[at + 1] = binding;
    this.#end += size;
    if (keptFields.entries ?? keptDocuments.entries) this.#takeKept(self);
  }

  /** Notes the origin of an object that is about to get another. */
  noteOrigin(self: object): void {
    this.#replaced.push(Origins, self, Origins.get(self));
  }

  /** The noted objects of the classes that are wanted, the latest first. */
  states(isWanted: (binding: ClassBinding) => unknown): State[] {
    const states: State[] = [];
    for (const slots of this.#chunks) {
      for (let at = 0; slots[at];) {
        const [self, binding] = [slots[at++], slots[at++]] as [object, ClassBinding];
        if (isWanted(binding)) {
          const values = {};
          binding.fields.forEach(({ key }, place) => put(values, key, slots[at + place]));
          states.push([self, values, binding]);
        }
        at += binding.fields.length;
      }
    }
    return states.reverse();
  }

  /** Puts every noted object back as it was, and gives those states. */
  undo(): State[] {
    const states = this.states(Boolean);
    for (const [self, values, binding] of states) {
      for (const table of KEPT) table.take(self);
      putBack(binding, self, binding.fields, values);
    }
    while (this.#replaced.length > 0) {
      const [table, self, entry] = this.#replaced.splice(-3);
      (table as SideTable<unknown>).set(self as object, entry);
    }
    this.clear();
    return states;
  }

  /** Empties the chunks, since a recorder outlives the load and must not keep the game's objects alive. */
  clear(): void {
    for (const slots of this.#chunks.splice(0)) slots.length = 0;
  }

  #takeKept(self: object): void {
    for (const table of KEPT) {
      const kept = table.take(self);
      if (kept) this.#replaced.push(table, self, kept);
    }
  }
}
