import { expect, test } from "vitest";
import { IMPORTS, modelOf } from "./support.js";

/** Each field's declaration, and the function that the widgets get for it. */
const FIELDS: [string, string | undefined][] = [
  ["= -TUNING.speed * 2", "() => -8"],
  ["= Infinity", "() => Infinity"],
  ["= -5n", "() => -5n"],
  ['= `${TUNING.speed} "v." </script>`', '() => "4 \\"v.\\" </script>"'],
  ["= Team.Blue", "() => 1"],
  [": Box | null = null", "() => null"],
  [": number | undefined = undefined", "() => undefined"],
  ["= { ...TUNING, speed: 1, 'a b': [0, ...STEPS] }", '() => ({ speed: 1, "a b": [0, 1, 2] })'],
  ["= new Vec3(0, TUNING.speed)", '(v) => v.create("reflectory:Vec3", 0, 4)'],
  ["= Vec3.ZERO", '(v) => v.constant("reflectory:Vec3", "ZERO")'],
  ["= new Map([[1, new Box()]])", '(v) => v.create(globalThis.Map, [[1, v.create("Box")]])'],
  ["= new Date(0)", "(v) => v.create(globalThis.Date, 0)"],
  ["= new Date()", undefined],
  ["= new Vec3(Math.random())", undefined],
  ["= [1, count]", undefined],
  ["= new Plain()", undefined],
  ["!: number", undefined],
];

test("initializers are restated where they are constant, for classes that cannot be built freely", () => {
  const { classes } = modelOf(`${IMPORTS}
    export enum Team { Red, Blue }
    const TUNING = { speed: 4 };
    const STEPS = [1, 2];
    let count = 0;
    @struct export class Box { @persistent w = 1; }
    @component export class Plain { @persistent w = 1; }
    @component export class Spawner extends Plain { id = count++; }
    @component export class Den { @persistent w = 2; boss = new Spawner(); }
    @component({ construct: false }) export class Unit {
      ${FIELDS.map(([declaration], at) => `@persistent f${at} ${declaration};`).join("\n")}
    }`);
  expect(classes.map(({ id, fields }) => [id, fields.map(({ initial }) => initial)])).toEqual([
    ["Box", [undefined]],
    ["Den", ["() => 2"]],
    ["Plain", [undefined]],
    ["Spawner", ["() => 1"]],
    ["Unit", FIELDS.map(([, initial]) => initial)],
  ]);
});
