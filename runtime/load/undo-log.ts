// What live objects held before a load filled them.
import { openView, type ClassBinding } from "../bindings/binding.js";
import type { Copier } from "../copy/copier.js";
import { put, sized, type Fields } from "../data/data.js";

/** A generated `copy` to its `target` puts the value of each field in `slots`, from `at` on. */
export interface Recorder {
  target: Fields;
  slots: unknown[];
  at: number;
}

/** An object, its class, and the values of its fields. */
export type State = [self: object, binding: ClassBinding, values: Fields];

/** Lists of this length are quick to make, and none has to grow. */
const CHUNK = 2048;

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

/** It has each object, its class and its values in a row, since a copy of each object is slow to make. */
export class UndoLog {
  readonly #chunks: unknown[][] = [];
  #slots: unknown[] = [];
  #end = 0;

  note(self: object, binding: ClassBinding, copier: Copier): void {
    const recorder = (binding.recorder ??= recorderOf(binding));
    const size = 2 + binding.fields.length;
    if (this.#end + size > this.#slots.length) {
      this.#chunks.push((this.#slots = sized(CHUNK + size)));
      this.#end = 0;
    }
    const slots = this.#slots;
    const at = this.#end;
    if (recorder.slots !== slots) recorder.slots = slots;
    slots[at] = self;
    slots[at + 1] = binding;
    recorder.at = at + 2;
    this.#end += size;
    binding.copy(openView(binding, self), recorder.target, copier);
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
          states.push([self, binding, values]);
        }
        at += binding.fields.length;
      }
    }
    return states.reverse();
  }

  /** A recorder outlives the load, and must not keep the game's objects alive. */
  clear(): void {
    for (const slots of this.#chunks.splice(0)) slots.length = 0;
  }
}
