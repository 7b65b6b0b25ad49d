import { expect, test } from "vitest";
import { edit, loadGame, make } from "./game.js";

const [newer, older] = await Promise.all([loadGame("newer"), loadGame("older")]);
const { Effect, Frost, Part, Radar, Ship, Team } = newer;
const part = (name) => make(Part, { name });

/** The ship as the older build sees it, apart from the one field that it always lacks. */
function inOlder(fields) {
  const text = newer.save(make(Ship, fields));
  const [ship, warnings] = older.open(text);
  expect(older.save(ship)).toBe(text);
  const heard = [];
  const bytes = newer.pack(make(Ship, fields));
  const unpacked = older.unpack(bytes, { onWarning: (warning) => heard.push(warning) });
  expect(heard).toEqual(warnings);
  expect(newer.save(newer.unpack(older.pack(unpacked)))).toBe(text);
  return [ship, warnings.filter(({ path }) => !path.endsWith(".pilot"))];
}
const inNewer = (ship) => newer.load(older.save(ship));

test("an unknown field gets one warning, and is written back in place with what it refers to", () => {
  const text = newer.save([make(Ship, { pilot: part("Ada") }), new Ship()]);
  const [ships, warnings] = older.open(text);
  expect(warnings).toEqual([
    {
      path: "Ship#1.pilot",
      message: `The class "Ship" has no field "pilot". Its saved value is kept, here and in 1 more place`,
    },
  ]);
  expect(ships[0]).not.toHaveProperty("pilot");
  expect(older.save(ships)).toBe(text);
});

test("a binary file with a little kept data is hardly larger, and loses none of it", () => {
  const ships = older.load(older.save(Array.from({ length: 300 }, () => new older.Ship())));
  const { length } = older.pack([...ships, new older.Ship()]);
  const effects = [new Frost(), new Effect()];
  const newest = make(Ship, { pilot: part("Ada"), team: Team.Green, engine: new Radar(), effects });
  const [[odd]] = older.open(newer.save([newest]));
  const bytes = older.pack([...ships, odd]);
  expect(bytes.length).toBeLessThan(length * 1.25);
  expect(newer.save(newer.unpack(bytes))).toBe(newer.save(newer.load(older.save([...ships, odd]))));
  expect(newer.unpack(bytes).at(-1)).toEqual(newest);
});

test("an unknown enum member shows the default, until the field is assigned", () => {
  const [ship, warnings] = inOlder({ team: Team.Green });
  expect([ship.team, warnings.length]).toEqual([older.Team.Red, 1]);
  ship.team = older.Team.Blue;
  expect(inNewer(ship).team).toBe(Team.Blue);
  ship.team = older.Team.Red;
  expect(inNewer(ship).team).toBe(Team.Red);
});

test("an unknown struct shows the default, until the field is assigned an equal one", () => {
  const [ship, warnings] = inOlder({ shield: make(Frost, { power: 9 }) });
  expect([ship.shield, warnings.length]).toEqual([new older.Effect(), 1]);
  ship.shield = new older.Effect();
  expect(inNewer(ship).shield).toStrictEqual(new Effect());
});

test("a default that stands in for an unknown object is not saved", () => {
  const [ship] = inOlder({ engine: new Radar() });
  expect(ship.engine).toStrictEqual(new older.Part());
});

test("an unknown list item stays after the item it followed", () => {
  const effects = [
    new Frost(),
    make(Effect, { power: 2 }),
    new Frost(),
    make(Effect, { power: 3 }),
  ];
  const [ship, warnings] = inOlder({ effects });
  expect([ship.effects.length, warnings.length]).toEqual([2, 1]);
  const order = () => inNewer(ship).effects.map((e) => (e instanceof Frost ? "?" : e.power));
  ship.effects.reverse();
  expect(order()).toEqual(["?", 3, 2, "?"]);
  ship.effects.pop();
  expect(order()).toEqual(["?", "?", 3]);
  ship.effects = [];
  expect(order()).toEqual([]);
});

test("unknown keys, and items with an unknown part, are left out and kept", () => {
  const [ship] = inOlder({
    scores: new Map([
      [Team.Green, 1],
      [Team.Blue, 2],
    ]),
    orders: [{ team: Team.Green }, { team: Team.Blue, urgent: true }],
  });
  expect([...ship.scores]).toEqual([[older.Team.Blue, 2]]);
  expect(ship.orders).toEqual([{ team: older.Team.Blue }]);
});

test("an accessor that copies its list loses no unknown item", () => {
  const [ship] = inOlder({ rivals: [Team.Green, Team.Blue] });
  expect(inNewer(older.copy(ship)).rivals).toEqual([Team.Green, Team.Blue]);
  ship.rivals = [older.Team.Red];
  expect(inNewer(ship).rivals).toEqual([Team.Red]);
});

test("references inside an unknown object follow their targets to new ids", () => {
  const hull = part("hull");
  const [ship, warnings] = inOlder({ parts: [hull, make(Radar, { watches: hull })] });
  expect(warnings.map(({ path }) => path)).toEqual(["Ship#1.parts[1]"]);
  const other = inOlder({ parts: [part("a"), part("b"), part("c")] })[0];
  const [, merged] = inNewer([other, ship]);
  expect(merged.parts[1].watches).toBe(merged.parts[0]);
  expect(merged.parts[0].name).toBe("hull");
});

test("a clone has its own unknown data, which refers to its own parts", () => {
  const hull = part("hull");
  const [ship] = inOlder({
    team: Team.Green,
    pilot: hull,
    effects: [make(Frost, { source: hull })],
    parts: [hull, make(Radar, { watches: hull })],
  });
  const [first, second] = inNewer([ship, older.copy(ship)]);
  expect(second).toStrictEqual(first);
  expect(second.parts[0]).not.toBe(first.parts[0]);
  expect(second.parts[1]).not.toBe(first.parts[1]);
  for (const held of [second.pilot, second.effects[0].source, second.parts[1].watches]) {
    expect(held).toBe(second.parts[0]);
  }
});

test("a dangling reference reads as unset, is kept, and its id is not used again", () => {
  const text = edit(older.save(new older.Ship()), (row) => (row.target = { $ref: "3" }));
  const [ship, warnings] = older.open(text);
  expect(warnings).toEqual([
    { path: "Ship#1.target", message: `The object "3" was not found. The reference is kept` },
  ]);
  const target = older.get(ship).find(({ key }) => key === "target");
  expect(target).toMatchObject({ value: null, isSet: false, stale: true });
  ship.parts.push(new older.Part());
  const saved = () => JSON.parse(older.save(ship)).objects[0];
  expect(saved().target).toEqual({ $ref: "3" });
  expect(Number(saved().parts[0].$ref)).toBeGreaterThan(3);
  older.set(ship, [{ ...target, isSet: true }]);
  expect(saved().target).toBe(null);
});

test("editing one parameter keeps the unknown data of the others", () => {
  const [ship] = inOlder({ team: Team.Green, allies: [Team.Green, Team.Red] });
  const vector = older.get(ship);
  vector.find(({ key }) => key === "hp").value = 5;
  vector.find(({ key }) => key === "allies").value.push(older.Team.Blue);
  older.set(ship, vector);
  const allies = [Team.Green, Team.Red, Team.Blue];
  expect(inNewer(ship)).toMatchObject({ hp: 5, team: Team.Green, allies });
  older.set(ship, [{ key: "team", value: "Red" }]);
  expect(inNewer(ship).team).toBe(Team.Red);
});

test("an object that nothing leads to, and an unknown header, are kept", () => {
  const text = edit(older.save(new older.Part()), (_, document) => {
    document.objects.push({ $id: "7", $type: "Part", name: "spare" });
    document.note = "draft";
  });
  const [loaded, warnings] = older.open(text);
  expect(warnings).toEqual([
    { path: "Part#7", message: "Nothing leads to this object. It is kept" },
  ]);
  expect(JSON.parse(older.save(loaded))).toEqual(JSON.parse(text));
});
