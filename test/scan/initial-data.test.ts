import { expect, test } from "vitest";
import { classIn, modelOf } from "./support.js";

/** By a field's type and initializer, its default as saved data. */
const DEFAULTS: Record<string, unknown> = {
  "= 2 * LIMIT": 10,
  "= -0": { $number: "-0" },
  "= 3n": { $bigint: "3" },
  "= Team.Blue": "Blue",
  ": Team | null = null": null,
  ": (number | undefined)[] = [undefined, 1]": [{ $undefined: true }, 1],
  "= new Set<Team>()": [],
  "= new Map([[Team.Red, [1]]])": [["Red", [1]]],
  "= new Uint8Array([1, 2])": [1, 2],
  ": Record<string, number> = { $a: 1 }": { $$a: 1 },
  ": Move = { by: 2, kind: 'slide' }": { by: 2, kind: "slide" },
  "= new Stats()": { $type: "Stats" },
  "= new Color(0.5)": [0.5, 1, 1, 1],
  "= Vec2.ZERO": [0, 0],
  "= new Transform(new Vec3(1))": { position: [1, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
  // Only running the game tells these.
  ": number | undefined = undefined": undefined,
  "= Math.random()": undefined,
  "= new Date()": undefined,
  "= new Uint8Array(4)": undefined,
  "= new Stats(2)": undefined,
  "= new Vec3(Math.random())": undefined,
};

test("a constant default is known as saved data", () => {
  const fields = Object.keys(DEFAULTS).map((rest, at) => `@persistent f${at} ${rest};`);
  const model = modelOf(`
    const LIMIT = 5;
    export enum Team { Red, Blue }
    export type Move = { kind: "stay" } | { kind: "slide"; by: number };
    @struct export class Stats { @persistent hp: number; constructor(hp = 1) { this.hp = hp; } }
    @component export class Unit { ${fields.join("\n")} }`);
  const found = classIn(model, "Unit").fields.map(({ initialData }) => initialData);
  expect(found).toStrictEqual(Object.values(DEFAULTS));
});
