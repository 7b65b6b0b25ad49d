import { expect, test } from "vitest";
import { createGame, play } from "./commands/support.js";

const source = (field: string, items: string, classes: string) => ({
  "game.ts": `import { component, persistent, struct } from "reflectory";
@struct export class Bullet { @persistent power = 1; }
@component export class Turret {
  @persistent hp = 100;
  ${field}
  @persistent rack: (${items})[] = [];
  @persistent crew: Turret[] = [];
}
${classes}`,
});

const older = await play(await createGame(source("", "Bullet", "")));
const newer = await play(
  await createGame(
    source(
      "@persistent escort: Turret | null = null;",
      "Bullet | Missile",
      `@struct export class Missile { @persistent target: Turret | null = null; }
@component export class Tower extends Turret { @persistent floors = 1; }`,
    ),
  ),
);
const make = (type: string, fields: object) => Object.assign(new newer[type](), fields);

test.for([
  ["toJson", "fromJson"],
  ["toBinary", "fromBinary"],
] as const)(
  "an older build hands back a newer one's fields and items in place, by %s",
  ([to, from]) => {
    const escort = make("Turret", { hp: 1 });
    const level = make("Turret", { hp: 75, escort });
    level.rack = [
      make("Bullet", { power: 2 }),
      make("Missile", { target: escort }),
      make("Bullet", {}),
    ];
    level.crew = [make("Tower", { floors: 3, crew: [level] }), escort];

    const warnings: string[] = [];
    const onWarning = ({ message }: { message: string }) => warnings.push(message.split(". ")[0]!);
    const seen = older[from](older.registry, newer[to](newer.registry, level), { onWarning });
    expect(warnings.toSorted()).toEqual([
      `The class "Missile" is unknown`,
      `The class "Tower" is unknown`,
      `The class "Turret" has no field "escort"`,
    ]);
    expect([seen.rack.length, seen.crew.length, "escort" in seen]).toEqual([2, 1, false]);

    seen.hp = level.hp = 50;
    const text = newer.toJson(newer.registry, level);
    expect(older.toJson(older.registry, seen)).toBe(text);
    const back = newer[from](newer.registry, older[to](older.registry, seen));
    expect(newer.toJson(newer.registry, back)).toBe(text);
    expect(back.rack[1].target).toBe(back.escort);
  },
);
