import type { ObjectModel } from "../model/model.js";
import type { ChoiceMember, ChoiceShape, UnionShape } from "../model/shape.js";
import { camelCase, type Scope } from "./scope.js";
import { call, entries, literal } from "./syntax.js";

interface ConstantView {
  name: string;
  value: string;
}

/** The top-level constants of a bindings file: what its fields' lines name instead of repeating. */
export class Shared {
  readonly choices: ConstantView[] = [];
  readonly unions: ConstantView[] = [];
  /** By the model's name, the constant's. It grows while the objects' own lines are made. */
  readonly objects = new Map<string, string>();
  readonly #names = new Map<string, string>();

  constructor(
    readonly scope: Scope,
    readonly models: Record<string, ObjectModel>,
  ) {}

  /** `hint` names a choice that has no name in source. */
  choice({ name, savedBy, members }: ChoiceShape, hint: string): string {
    const wanted = name ?? hint;
    if (savedBy === "value") {
      const values = members.map((member) => literal(member.value));
      return this.#constant(this.choices, wanted, call(this.scope.codegen("literals"), ...values));
    }
    const values = entries(members.map((member) => [member.name, literal(member.value)]));
    const was = members.flatMap((member) =>
      (member.was ?? []).map((former) => [former, literal(member.name)] as const),
    );
    const former = was.length > 0 ? entries(was) : undefined;
    const value = call(this.scope.codegen("enumeration"), values, former);
    return this.#constant(this.choices, wanted, value);
  }

  object(name: string): string {
    if (!this.objects.has(name)) this.objects.set(name, this.scope.declare(camelCase(name)));
    return this.objects.get(name)!;
  }

  union({ name, tag, variants }: UnionShape, hint: string): string {
    const tags = variants.map(
      (variant) => this.models[variant]!.properties.find(({ key }) => key === tag)!.shape,
    ) as ChoiceShape[];
    const members: ChoiceMember[] = tags.flatMap((choice) => choice.members);
    const savedBy = tags.some((choice) => choice.savedBy === "name") ? "name" : "value";
    const choice = this.choice({ shape: "choice", savedBy, members }, `${name ?? hint} ${tag}`);
    const codecs = variants.flatMap((variant, index) =>
      tags[index]!.members.map((member) => [member.name, this.object(variant)] as const),
    );
    const value = call(this.scope.codegen("defineUnion"), literal(tag), choice, entries(codecs));
    return this.#constant(this.unions, name ?? hint, value);
  }

  /** Types that only look alike stay apart, or a new field would rename what others' lines use. */
  #constant(list: ConstantView[], wanted: string, value: string): string {
    const key = `${wanted} = ${value}`;
    if (!this.#names.has(key)) {
      const name = this.scope.declare(camelCase(wanted));
      this.#names.set(key, name);
      list.push({ name, value });
    }
    return this.#names.get(key)!;
  }
}

/** What an expression for one field needs besides its shape. */
export interface FieldContext {
  shared: Shared;
  /** Names the constants of types that have no name in source. */
  hint: string;
  /** The copier's method for a reference. Without one, a reference is handed on as it is. */
  references?: "reference" | "inline";
}
