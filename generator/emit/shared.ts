import type { ObjectModel } from "../model/model.js";
import type { ChoiceShape, Declared, OneOfShape, UnionShape } from "../model/shape.js";
import { memo } from "../scan/collections.js";
import { camelCase, type Scope } from "./scope.js";
import { moduleParts, sharedName, sharedStem, type SharedKind } from "./shared-names.js";
import { call, entries, literal } from "./syntax.js";

export interface ConstantView {
  name: string;
  value: string;
}

/** The constants that one file's lines name instead of repeating: imported ones, and its own choices. */
export class Shared {
  /** The literals that are written in place in source, and so belong to this file. */
  readonly choices: ConstantView[] = [];
  readonly #names = new Map<string, string>();
  readonly #imported = new Map<Declared, string>();

  constructor(
    readonly scope: Scope,
    readonly models: Record<string, ObjectModel>,
  ) {}

  /** The local name of a shared file's constant. */
  named(declared: Declared, kind: SharedKind): string {
    return memo(this.#imported, declared, () => this.#import(declared, kind));
  }

  #import(declared: Declared, kind: SharedKind): string {
    const file = `${sharedStem(declared, kind)}.${this.scope.language}`;
    const name = sharedName(declared, kind);
    if (file === this.scope.file) return name;
    const qualified = camelCase(`${moduleParts(declared).at(-1)} ${name}`);
    return this.scope.importOutput(file, name, name, qualified);
  }

  /** `hint` names a choice that has no name in source. */
  choice(shape: ChoiceShape, hint: string): string {
    if (shape.declared) return this.named(shape.declared, "choice");
    const value = choiceCode(shape, this.scope);
    // Types that only look alike stay apart, or a new field would rename what others' lines use.
    const key = `${hint} = ${value}`;
    if (!this.#names.has(key)) {
      const name = this.scope.declare(camelCase(hint), camelCase(`${hint} choice`));
      this.#names.set(key, name);
      this.choices.push({ name, value });
    }
    return this.#names.get(key)!;
  }

  object(name: string): string {
    return this.named(this.models[name]!.declared!, "type");
  }

  union({ declared }: UnionShape | OneOfShape): string {
    return this.named(declared!, "type");
  }
}

export function choiceCode({ savedBy, members }: ChoiceShape, scope: Scope): string {
  if (savedBy === "value") {
    return call(scope.codegen("literals"), ...members.map((member) => literal(member.value)));
  }
  const values = entries(members.map((member) => [member.name, literal(member.value)]));
  const was = members.flatMap((member) =>
    (member.was ?? []).map((former) => [former, literal(member.name)] as const),
  );
  return call(scope.codegen("enumeration"), values, was.length > 0 ? entries(was) : undefined);
}

/** For a `recursion`. Lines name a `oneOf`'s constant, and `findSharedTypes` leaves none within that. */
export function unreachable(): never {
  throw new Error("A recursion was met outside its union");
}

/** What an expression for one field needs besides its shape. */
export interface FieldContext {
  shared: Shared;
  /** Names the constant of a choice that has no name in source. */
  hint: string;
  /** The copier's method for a reference. Without one, a reference is handed on as it is. */
  references?: "reference" | "inline";
}
