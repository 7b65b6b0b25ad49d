import { beforeAll, expect, test } from "vitest";
import { buildGame, type Build } from "./build.js";

const GAME = `
import { component, persistent, TriggerRef, Vec2, type Float32 } from "reflectory";

export enum Team { Red, Green }

@component export class Inherited {
  @persistent notes: { toString?: string; constructor?: Team; hp: number } = { hp: 1 } as never;
  @persistent valueOf?: Date;
}
@component export class Sparse {
  @persistent notes: { valueOf: Date | undefined } = { valueOf: undefined };
}
@component export class Numbered {
  @persistent "0" = 1;
}
@component export class Board {
  @persistent cells = new Map<Vec2, Team>();
}
@component export class Trap {
  @persistent when = new TriggerRef();
}
@component export class Area {
  @persistent shape: { kind: "disc"; size: number; soft: boolean } = { kind: "disc", size: 1, soft: true };
}
@component export class Lamp {
  @persistent glow: Float32 = 0.1;
}
`;

let game: Build;
beforeAll(async () => {
  game = await buildGame(GAME);
});

const create = (name: string) => new game.classes[name]!();
const save = (value: object) => game.toJson(game.registry, value, { compact: true });
const load = (text: string) =>
  game.fromJson<Record<string, unknown>>(game.registry, text, { onWarning() {} });

test("an absent member named like one of Object's stays absent", () => {
  const self = create("Inherited");
  // As it is where class fields are assigned rather than defined.
  Reflect.deleteProperty(self, "valueOf");
  expect(save(self)).toContain(`"notes":{"hp":1},"valueOf":{"$undefined":true}`);
  expect(Object.keys(game.clone(game.registry, self).notes as object)).toEqual(["hp"]);
  expect(game.getParameters(game.registry, self)[1]!.value).toBeUndefined();
});

test("a property under such a name that a file lacks is saved as undefined", () => {
  const text = save(create("Sparse"));
  const lacking = text.replace(`"valueOf":{"$undefined":true}`, "");
  expect(lacking).toContain(`"notes":{}`);
  expect(save(load(lacking))).toBe(text);
});

test("an unknown member under such a name is kept, and the game sees none", () => {
  const text = save(create("Inherited")).replace(`{"hp"`, `{"constructor":"Blue","hp"`);
  const loaded = load(text);
  expect((loaded.notes as object).constructor).toBeUndefined();
  expect(save(loaded)).toBe(text);
});

test("an unknown field stays after the markers when a field has a number for a name", () => {
  const text = save(create("Numbered")).replace(`"$type":"Numbered"`, `$&,"extra":2`);
  expect(text).toContain(`{"0":1,"$id":"1","$type":"Numbered","extra":2}`);
  expect(save(load(text))).toBe(text);
});

test("an unknown map entry is kept beside one whose key is an equal value", () => {
  const text = save(create("Board")).replace("[]", `[[[0,0],"Red"],[[0,0],"Blue"]]`);
  expect(text).toContain("Blue");
  expect(save(load(text))).toBe(text);
});

test("parameters carry the event of a trigger that has no volume yet", () => {
  const [from, to] = [create("Trap"), create("Trap")];
  from.when = new game.TriggerRef(null, "exit");
  game.setParameters(game.registry, to, game.getParameters(game.registry, from));
  expect(to.when).toEqual(from.when);
});

test("a variant that a later build adds to a lone object type is kept whole", () => {
  const box = `{"kind":"box","size":[1,2]}`;
  const text = save(create("Area")).replace(`{"kind":"disc","size":1,"soft":true}`, box);
  const loaded = load(text);
  expect(loaded.shape).toEqual({ kind: "disc", size: 1, soft: true });
  expect(save(loaded)).toContain(`"shape":${box}`);
});

test("a Float32 is saved short and loads rounded", () => {
  const text = save(create("Lamp"));
  expect(text).toContain(`"glow":0.1}`);
  expect(load(text).glow).toBe(Math.fround(0.1));
});
