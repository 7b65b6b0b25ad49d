import { expect, test } from "vitest";
import type { ChoiceShape } from "../../generator/model/shape.js";
import { tsconfig } from "../support/project.js";
import { classIn, faultsOf, fieldIn, fieldsOf, IMPORTS, modelOf } from "./support.js";

const TEAM = "Red=0|Blue=1";

/** By declaration, the shape that it must have. */
const NAMED = {
  "a: Team = 0": TEAM,
  "a: Side = 0": TEAM,
  "a: (typeof Team)[keyof typeof Team] = 0": TEAM,
  "a: ValueOf<typeof Team> = 0": TEAM,
  "a: Inferred<typeof Team> = 0": TEAM,
  "a: teams.Team = 0": TEAM,
  "a: import('./teams.js').Team = 0": TEAM,
  "a: Unit['team'] = 0": TEAM,
  "a = Team.Red as Team": TEAM,
  "a = firstTeam()": TEAM,
  "a = Team.Blue": "Blue=1",
  "a: typeof Team.Blue = 1": "Blue=1",
  "a: (typeof Team)['Blue'] = 1": "Blue=1",
  "a: typeof Team.Red | typeof SIGN.Plus = 0": "Red=0|Plus=1",
  "a: ValueOf<typeof SIGN> = 1": "Minus=-1|Zero=0|Plus=1",
  "a: ValueOf<typeof Frozen> = 4": "Wall=4|Door=8",
  "a: ValueOf<typeof Checked> = 'lo'": "Low=lo|High=hi",
  "a: ValueOf<typeof More> = 0": `Green=2|${TEAM}`,
  "a: ValueOf<typeof CONFIG.modes> = 0": "Easy=0|Hard=1",
  "a: Quality = 0": "Default=1|Low=0",
  "a: Mood = 0": "Calm=0|Angry=1",
  "a: Exclude<ValueOf<typeof SIGN>, 0> = 1": "Minus=-1|Plus=1",
  "a: Exclude<Team, typeof Team.Red> = 1": "Blue=1",
  "a: NonNullable<Team | null> = 1": TEAM,
  "a: Team | null = null": `${TEAM} or null`,
  "a?: Team": `${TEAM} or undefined`,
  "a: Team | 'none' = 0": `${TEAM}|none=none`,
  "a: Team | -1 = 0": `${TEAM}|-1=-1`,
  "a: readonly Team[][] = []": `array<array<${TEAM}>>`,
  "a = new Set<Team>()": `set<${TEAM}>`,
  "a = [Team.Red, Team.Blue]": `array<${TEAM}>`,
  "a = new Map<Team, 0 | 1>()": `map<${TEAM}, 0|1>`,
  "a: Map<0 | 1, Team[]>[] = []": `array<map<0|1, array<${TEAM}>>>`,
  "a: [Team, 0 | 1] = [0, 0]": `[${TEAM}, 0|1]`,
  "a: Record<string, Team> = {}": `record<string, ${TEAM}>`,
  "a: { [name: string]: Team } = {}": `record<string, ${TEAM}>`,
  "a!: Record<Team, 0 | 1>": "{0 as Red: 0|1, 1 as Blue: 0|1}",
  "a!: Record<0 | 1, Team>": `{0: ${TEAM}, 1: ${TEAM}}`,
  "a!: { [T in Team]: Int }": "{0 as Red: int, 1 as Blue: int}",
  "a!: Omit<Record<Team, Int>, 0>": "{1 as Blue: int}",
  "a: Partial<Record<Team, Int>> = {}":
    "{0 as Red?: int or undefined, 1 as Blue?: int or undefined}",
  "a = { [Team.Red]: 1, [Team.Blue]: 2 }": "{0 as Red: number, 1 as Blue: number}",
  "a: Team | (0 | 1)[] = 0": `one of ${TEAM}, array<0|1>`,
  "a: 0 | 1 | Set<Team> = 0": `one of 0|1, set<${TEAM}>`,
  "a!: [0 | 1, ...Team[]]": `[0|1, ...${TEAM}]`,
  "a!: Unit": `{team: ${TEAM}, bit: 0|1}`,
  "a!: Readonly<Unit>": `{team: ${TEAM}, bit: 0|1}`,
  "a!: Pair<Team, 0 | 1>": `{first: ${TEAM}, second: 0|1}`,
  "a!: Flipped<Team, 0 | 1>": `{pair: {first: 0|1, second: ${TEAM}}}`,
  "a!: Readonly<Heir>": `{first: ${TEAM}, second: 0|1}`,
  "a!: { kind: typeof Team.Red; x: Int } | { kind: typeof Team.Blue }":
    "by kind {kind: Red=0, x: int} | {kind: Blue=1}",
};

const PLAIN = {
  "a: 0 | 1 = 0": "0|1",
  "a: 0 | 1 = Team.Red": "0|1",
  "a: keyof typeof Team = 'Red'": "'Red'|'Blue'",
  "a: (typeof LIST)[number] = 0": "0|1",
  "a: ValueOf<typeof ITEMS>['id'] = 0": "0|1",
  "a = CONFIG.speed": "5",
  "a: ValueOf<typeof Crossed> = 'A'": "'B'|'A'",
  "a: Team | ValueOf<typeof SIGN> = 0": "0|1|-1",
  "a: Team | false = 0": "0|1|false",
  "a: ValueOf<typeof Shifted> = 0": "number",
  "a!: Record<keyof typeof Team, Int>": "{Red: int, Blue: int}",
  "a!: { kind: typeof Team.Red } | { kind: 7 }": "by kind {kind: 0} | {kind: 7}",
};

const CASES = Object.entries({ ...NAMED, ...PLAIN });

const model = modelOf({
  "tsconfig.json": tsconfig({ allowJs: true }),
  "node_modules/moods/package.json": `{ "name": "moods", "types": "index.d.ts" }`,
  "node_modules/moods/index.d.ts": `
    export declare const Mood: { readonly Calm: 0; /** @was Cross */ readonly Angry: 1 };
    export type Mood = (typeof Mood)[keyof typeof Mood];`,
  "teams.ts": `
    export const Team = { Red: 0, /** @was Navy */ Blue: 1 } as const;
    export type Team = (typeof Team)[keyof typeof Team];`,
  "script.js": `import { component, persistent } from "reflectory";
    const Gait = /** @type {const} */ ({ Walk: 0, Run: 1 });
    /** @typedef {(typeof Gait)[keyof typeof Gait]} Pace */
    /** @enum {(typeof Size)[keyof typeof Size]} */
    const Size = Object.freeze({ Small: "s", Large: "l" });
    /** @enum {number} */
    const Open = { Any: 0 };
    @component export class Script {
      /** @type {Pace} */ @persistent pace = 0;
      /** @type {Size[]} */ @persistent sizes = [];
      @persistent cast = /** @type {Pace} */ (0);
      /** @type {Open} */ @persistent open = 0;
    }`,
  "game.ts": `${IMPORTS}
    import { cvar } from "reflectory";
    import type { Mood } from "moods";
    import { Team } from "./teams.js";
    import type * as teams from "./teams.js";
    type Side = Team;
    type ValueOf<T> = T[keyof T];
    type Inferred<T> = T extends Record<string, infer V> ? V : never;
    const SIGN = { Minus: -1, Zero: 0, Plus: 1 } as const;
    const Frozen = Object.freeze({ Wall: (1 << 2) as 4, Door: 8 });
    const Shifted = { Wall: 1 << 2, Door: 1 << 3 } as const;
    const Checked = { Low: "lo", High: "hi" } as const satisfies Record<string, string>;
    const More = { ...Team, Green: 2 } as const;
    const Crossed = { A: "B", B: "A" } as const;
    const Quality = { Default: 1, Low: 0, Medium: 1 } as const;
    type Quality = ValueOf<typeof Quality>;
    const CONFIG = { speed: 5, modes: { Easy: 0, Hard: 1 } } as const;
    const ITEMS = { sword: { id: 0 }, bow: { id: 1 } } as const;
    const LIST = [Team.Red, Team.Blue] as const;
    declare function firstTeam(): Team;
    interface Unit { team: Team; bit: 0 | 1 }
    interface Pair<A, B> { first: A; second: B }
    type Flipped<A, B> = { pair: Pair<B, A> };
    interface Heir extends Pair<Team, 0 | 1> {}
    ${CASES.map(([field], at) => `@component export class C${at} { @persistent ${field}; }`).join("\n")}
    @component export abstract class Base<A, B> { @persistent a: A[] = []; @persistent b: B[] = []; }
    @component export class Bound extends Base<Team, 0 | 1> {}
    export class Options { @cvar("team") static team: Team = Team.Blue; }`,
});

test.for(CASES.map(([field, shape], at) => [field, shape, `C${at}`] as const))(
  "%s",
  ([, shape, id]) => expect(fieldsOf(model, id)).toEqual([`a: ${shape}`]),
);

test("a generic base's fields have the names of its arguments", () => {
  expect(fieldsOf(model, "Bound")).toEqual([`a: array<${TEAM}>`, "b: array<0|1>"]);
});

test("JavaScript has them through JSDoc, and `@enum {number}` is any number", () => {
  expect(fieldsOf(model, "Script")).toEqual([
    "pace: Walk=0|Run=1",
    "sizes: array<Large=l|Small=s>",
    "cast: Walk=0|Run=1",
    "open: number",
  ]);
});

test("a member answers to its `@was`, its second names and its value", () => {
  const shapeOf = (field: keyof typeof NAMED) =>
    fieldIn(model, `C${Object.keys(NAMED).indexOf(field)}`, "a").shape as ChoiceShape;
  const formerNames = (field: keyof typeof NAMED) => shapeOf(field).members.map(({ was }) => was);
  expect(formerNames("a: Team = 0")).toEqual([["0"], ["Navy", "1"]]);
  expect(formerNames("a: Mood = 0")).toEqual([["0"], ["Cross", "1"]]);
  expect(formerNames("a: Quality = 0")).toEqual([["Medium", "1"], ["0"]]);
  expect(model.cvars![0]!.shape).toEqual(shapeOf("a: Team = 0"));
  expect(shapeOf("a: ValueOf<typeof Team> = 0").declared).toEqual({
    name: "Team",
    file: "teams.ts",
  });
  expect(classIn(model, "C0").fields[0]!.initialData).toBe("Red");
});

test("a former name that is in use is refused", () => {
  const source = `
    const Team = { Red: 0, /** @was Red */ Blue: 1 } as const;
    @component export class Unit { @persistent team: (typeof Team)[keyof typeof Team] = 0; }`;
  expect(faultsOf(source)).toEqual([
    expect.stringContaining(`"Red" is a former name of \`Blue\`, but another member has that name`),
  ]);
});
