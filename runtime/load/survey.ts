// Finds the live objects and structs that `into` may fill.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, memo } from "../data/data.js";
import { Existing, Origins } from "../data/origin.js";

/** A live object or struct, as the last survey to meet it found it. */
export interface Candidate {
  self: object;
  binding: ClassBinding;
  survey: number;
  /** That of its best place, or one of the two below. See `rankOf`. */
  rank: number;
  /** The field that it was first met in. A root has none. */
  field: Field | undefined;
  /** The index in `places` of that field's owner, which as a number keeps no other object alive. */
  owner: number;
  /** Its own first index in `places`. */
  place: number;
}

/** The rank of a candidate that is matched already, or that must not be filled. */
export const TAKEN = -2;
/** The rank of one that is matched by its id, and not by its place. */
export const NAMED = -1;

/**
 * The candidate of each live object, and of the saved data that is matched with it. It is kept in a
 * private field, since a `Map` would double the time of a load.
 */
export class Candidates extends Existing {
  static readonly #sealed = new WeakMap<object, Candidate>();
  #candidate: Candidate;

  private constructor(target: object, candidate: Candidate) {
    super(target);
    this.#candidate = candidate;
  }

  static get(target: object): Candidate | undefined {
    if (#candidate in target) return target.#candidate;
    return Object.isExtensible(target) ? undefined : Candidates.#sealed.get(target);
  }

  static add(target: object, candidate: Candidate): Candidate {
    if (Object.isExtensible(target)) void new Candidates(target, candidate);
    else Candidates.#sealed.set(target, candidate);
    return candidate;
  }
}

/** Whether a shape, or a part of one, may hold an object or a struct. A function stands for an object type. */
function mayHold(part: unknown): boolean {
  if (Array.isArray(part)) return part.some(mayHold);
  return typeof part === "function" || part === "struct" || part === "reference";
}

/** The fields of a class that may hold an object or a struct. One within a value type is not matched. */
export function holdersOf(binding: ClassBinding): Field[] {
  return (binding.holders ??= binding.fields.filter(({ shape }) => mayHold(shape)));
}

/**
 * How likely a place is to be an object's own, and not just one that points to it. An `inline` field
 * is the likeliest, and then the largest collection, by its `size`. Ranks are even: where two places
 * tie, the object's rank is odd, so that neither passes for its best.
 */
export function rankOf(field: Field, size: number): number {
  return 2 * (field.descriptor.inline ? 2 ** 28 : size);
}

let surveys = 0;

/** What the last survey found of this object, if it met it. */
export function candidateOf(self: object): Candidate | undefined {
  const candidate = Candidates.get(self);
  return candidate?.survey === surveys ? candidate : undefined;
}

export interface Survey {
  /** Those with identity, in the order that a save numbers them. */
  objects: Candidate[];
  /** What each place holds, in the order that a save meets them. Absent if a set, a map or a plain object holds one. */
  places: object[] | undefined;
}

/** All that `into` leads to, apart from constants and the objects of other documents than `name`. */
export function survey(registry: Registry, into: unknown, name: string | undefined): Survey {
  const found: Survey = { objects: [], places: [] };
  const home = Origins.get(Array.isArray(into) ? into[0] : into)?.source.name;
  const statics = new Map<ClassBinding, unknown[]>();

  const meet = (
    self: object,
    binding: ClassBinding,
    size: number,
    owner?: Candidate,
    field?: Field,
  ): void => {
    const struct = isStruct(binding);
    const source = struct ? undefined : Origins.get(self)?.source;
    const isConstant =
      (!source && field?.shared && (struct || size === 0)) ||
      (!Object.isExtensible(self) && Object.isFrozen(self)) ||
      (struct && memo(statics, binding, () => Object.values(binding.class())).includes(self));
    const isForeign = source?.name && source.name !== name && source.name !== home;
    if (field && (isConstant || isForeign)) return;
    const rank = field && !struct ? rankOf(field, size) : 0;
    const candidate =
      Candidates.get(self) ??
      Candidates.add(self, { self, binding, survey: 0, rank, field, owner: 0, place: 0 });
    if (candidate.survey !== surveys) {
      candidate.survey = surveys;
      candidate.binding = binding;
      candidate.rank = rank;
      candidate.owner = owner?.place ?? -1;
      candidate.place = (found.places?.length ?? 0) - 1;
      candidate.field = field;
      if (struct) enter(candidate);
      else found.objects.push(candidate);
    } else if (struct) candidate.rank = TAKEN;
    else if (rank >= candidate.rank) candidate.rank = rank > candidate.rank ? rank : rank + 1;
  };
  const walk = (value: unknown, size: number, owner?: Candidate, field?: Field): void => {
    if (typeof value !== "object" || value === null) return;
    const isList = Array.isArray(value);
    const binding = isList ? undefined : registry.of(value);
    if (binding) {
      found.places?.push(value);
      meet(value, binding, size, owner, field);
    } else if (isList || value instanceof Set || value instanceof Map || isPlain(value)) {
      const items = isList ? value : isPlain(value) ? Object.values(value) : [...value];
      const count = found.places?.length;
      size = Math.max(size, items.length);
      for (const item of items) walk(item, size, owner, field);
      if (!isList && found.places?.length !== count) found.places = undefined;
    }
  };
  const enter = (owner: Candidate): void => {
    const { self, binding } = owner;
    for (const field of holdersOf(binding))
      walk(openView(binding, self)[field.key], 0, owner, field);
  };

  surveys++;
  walk(into, 0);
  // The list grows while it is walked, so a chain needs no recursion.
  for (const candidate of found.objects) enter(candidate);
  return found;
}
