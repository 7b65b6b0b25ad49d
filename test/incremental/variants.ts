import { MARKERS } from "./support.js";

const user = (name: string, imports: string, ...bodies: string[]) =>
  bodies.map((body) => `${MARKERS}${imports}\n@component export class ${name} ${body}`);

/**
 * For each file of a game, the texts that it may have. The first ones make a sound game. Most files
 * reach others in one way only, so that a dependency that is missed shows. `null` removes the file.
 */
export const VARIANTS: Record<string, (string | null)[]> = {
  "team.ts": [
    "export enum Team { Red, Blue }",
    "export enum Team { Red, /** Cold. */\n/** @was Navy */\nBlue, Green }",
    "export enum Team { Blue = 4, Red }",
  ],
  "limits.ts": ["export const MOST = 5;", "export const MOST = 9;", "export const MOST = -1;"],
  "double.ts": [
    `import { MOST } from "./limits.js"; export const TWICE = MOST * 2;`,
    "export const TWICE = 3;",
  ],
  "mode.ts": [`export type Mode = "a" | "b";`, `export type Mode = "b" | "c" | "a";`, "export {};"],
  "other-mode.ts": ["export {};", "export {}; // Nothing yet.", `export type Mode = "a" | "z";`],
  "barrel.ts": [
    `export * from "./mode.js"; export * from "./other-mode.js"; export { Team as Side } from "./team.js";`,
    `export * from "./other-mode.js"; export * from "./mode.js"; export enum Side { Red, Left }`,
  ],
  "outer.ts": [
    `export * from "./barrel.js";`,
    `export * from "./barrel.js"; export type Mode = "a";`,
  ],
  "base.ts": [
    "{ @persistent hp = 1; @persistent at = { x: 0 }; }",
    "{ @persistent hp = 1; /** Armour. */ @persistent ac = 2; @persistent at = { x: 0 }; }",
    "{\n\n @persistent hp = 1; @persistent at = { x: 0 }; die() { this.hp = null; } }",
  ].map((body) => `${MARKERS}export class Base ${body}`),
  "enemy.ts": [
    `@component export class Enemy { @persistent rank = 1; static readonly TOP = 3; }`,
    `@component export class Enemy { @persistent rank = "a"; static readonly TOP = 4; }`,
    `@component({ id: "foe" }) export class Enemy { @persistent rank = true; static readonly TOP = 3; }`,
    `@struct export class Enemy { @persistent rank = 1; static readonly TOP = 3; }`,
  ].map((text) => MARKERS + text),
  "judge.ts": [
    "export class Judge { rule() { return true; } }",
    "export class Judge { rule() { return false; } }",
    "export class Judge { rule() {} }",
  ],
  "point.ts": ["export class Point { x = 0; }", `export class Point { x = ""; }`],
  "adapter.ts": [
    ...["point", "dot"].map(
      (id) => `${MARKERS}import { Point } from "./point.js";
        export const point = defineValueType(Point, { id: "${id}", toData: (p) => p.x, fromData: () => new Point() });`,
    ),
    `${MARKERS}import { Point } from "./point.js";`,
  ],
  "globals.d.ts": [`type Weather = "sun" | "rain";`, `type Weather = "sun" | "snow";`],
  "loot.ts": ["export interface Loot { gold: number }", "export interface Loot { gems: string[] }"],
  "more-loot.ts": [
    "export {};",
    `export {}; declare module "./loot.js" { interface Loot { rare: boolean } }`,
    `import type { Mode } from "./mode.js"; declare module "./loot.js" { interface Loot { mode: Mode } }`,
    null,
  ],
  "by-barrel.ts": user(
    "ByBarrel",
    `import { Side, type Mode } from "./outer.js";`,
    `{ @persistent side = Side.Red; @persistent mode: Mode = "a"; }`,
    `{ @persistent modes: Mode[] = []; }`,
  ),
  "by-constant.ts": user(
    "ByConstant",
    `import * as limits from "./double.js";`,
    "{ @persistent({ min: 0, max: limits.TWICE }) ammo = 1; }",
    "{ @persistent({ max: limits.TWICE }) ammo = 1; }",
  ),
  "by-base.ts": user(
    "ByBase",
    `import { Base } from "./base.js";`,
    "extends Base { @persistent own = 1; }",
    "extends Base { override at = { x: 2 }; }",
    "{ @persistent own = 1; }",
  ),
  "by-name.ts": user(
    "ByName",
    `import { Enemy } from "./enemy.js";`,
    "{ @persistent target: Enemy | null = null; }",
    "{ @persistent all = new Map<string, Enemy>(); @persistent first = new Enemy(); }",
    "{ @persistent({ max: Enemy.TOP }) level = 1; @persistent target: Enemy | null = null; }",
    "{ @persistent broken( }",
  ),
  "by-index.ts": user(
    "ByIndex",
    `import type { ByName } from "./by-name.js";`,
    `{ @persistent rank!: import("./enemy.js").Enemy["rank"]; }`,
    `{ @persistent rank!: ByName extends { target: { rank: infer R } | null } ? R : string; }`,
  ),
  "by-body.ts": user(
    "ByBody",
    `import { Judge } from "./judge.js";`,
    `{ @persistent a = 1; shown() { return new Judge().rule(); } }`,
    `{ @persistent({ showIf: "shown" }) a = 1; shown() { return new Judge().rule(); } }`,
  ),
  "by-others.ts": user(
    "ByOthers",
    `import type { Loot } from "./loot.js"; import { Point } from "./point.js";`,
    "{ @persistent loot!: Loot; @persistent weather!: Weather; @persistent at = new Point(); }",
    "{ @persistent loot!: Loot; @persistent weather!: Weather; }",
  ),
  "count.ts": [
    "export let count = 0; export const next = () => 1;",
    "export let count = 0; export const next = () => count++;",
  ],
  "helper.ts": [
    `import { next } from "./count.js"; export class Helper { id = 0; static make() { return next(); } }`,
    `import { next } from "./count.js"; export class Helper { id = next(); static make() { return 1; } }`,
  ],
  "gear.ts": ["1", "Helper.make()", "new Helper().id"].map(
    (id) =>
      `${MARKERS}import { Helper } from "./helper.js"; @struct export class Gear { @persistent id = ${id}; }`,
  ),
  "by-building.ts": user(
    "ByBuilding",
    `import { Gear } from "./gear.js"; import { Helper } from "./helper.js";`,
    "{ @persistent gear = new Gear(); }",
    "{ @persistent gear: Gear; constructor() { this.gear = new Gear(); } }",
    "{ helper = new Helper(); }",
    "{ @persistent get id() { return 1; } set id(_) { Helper.make(); } }",
  ),
  "extra/late.ts": [
    null,
    ...user("Late", "", "{}", "{ @persistent a = 1; }"),
    ...user("ByBase", "", "{}"),
  ],
};
