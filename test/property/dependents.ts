// Chains of fields whose setters depend on each other, declared in random order.
import { lineage, type ClassSpec, type FieldSpec, type Schema } from "./description.js";
import type { Dice } from "./dice.js";

/** Spreads a chain over a class and its bases. */
export function addDependents(dice: Dice, schema: Schema, spec: ClassSpec): void {
  const keys = Array.from({ length: 3 + dice.upTo(2) }, (_, rank) => `${spec.name}Step${rank}`);
  for (const [rank, key] of keys.entries()) {
    const { fields } = dice.oneIn(4) ? dice.pick(lineage(schema, spec.name)) : spec;
    fields.splice(dice.upTo(fields.length), 0, {
      key,
      type: { is: "leaf", name: "Int" },
      form: dice.oneIn(4) ? "public" : "accessor",
      inline: false,
      dependent: {
        rank,
        beyond: dice.pick(["clamps", "throws"] as const),
        above: keys[rank + 1],
        resets: dice.oneIn(3) ? keys[rank - 1] : undefined,
        isHidden: dice.oneIn(2),
      },
    });
  }
}

/** A base's object, or an older build's, may lack the fields that a setter names. */
export function dependentSource({ key, form, dependent }: FieldSpec, marker: string): string {
  if (form !== "accessor") return `${marker} ${key}: R.Int = 0;`;
  const { beyond, above, resets, isHidden } = dependent!;
  const other = (name: string): string =>
    isHidden ? `this["".concat("${name}")]` : `this.${name}`;
  const limit = above ? `Math.max(${other(above)} ?? Infinity, 0)` : "Infinity";
  return `_${key} = 0;
  ${marker} get ${key}(): R.Int { return this._${key}; }
  set ${key}(value: R.Int) {
    ${beyond === "throws" ? `if (value > ${limit}) throw new RangeError("too high");` : ""}
    this._${key} = Math.min(value, ${limit});
    ${resets ? `if ("${resets}" in this) ${other(resets)} = 0;` : ""}
  }`;
}

/** Gives an object's chains values that hold together, none of them a default. */
export function fillDependents(dice: Dice, self: object, fields: FieldSpec[]): void {
  const chained = fields.filter(({ dependent }) => dependent);
  let value = 1000;
  for (const { key } of chained.toSorted((a, b) => b.dependent!.rank - a.dependent!.rank)) {
    value = Math.ceil(value / (1 + dice.upTo(3)));
    Reflect.set(self, key, value);
  }
}
