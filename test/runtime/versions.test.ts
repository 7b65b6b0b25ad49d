import { expect, test } from "vitest";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("versioned", { "reflectory.config.json": `{ "retired": ["Latch"] }` });
const { Door, Hinge, Team, open, load, save, problems } = game;

const old = JSON.stringify({
  reflectory: 1,
  profile: "authoring",
  types: { Gate: { version: 1 }, Hinge: { version: 1 }, Latch: { version: 1 } },
  root: { $ref: "1" },
  objects: [
    {
      $id: "1",
      $type: "Gate",
      millis: 250,
      hp: 74,
      team: "Navy",
      legacy: { $ref: "2" },
      hinges: [{ $type: "Latch" }, { $type: "Hinge", degrees: 2 }],
    },
    { $id: "2", $type: "Gate", millis: 0, hp: 0 },
  ],
});

test("old names, retired data and migrations load as declared, and save as today's", () => {
  const hinges = [make(Hinge, { degrees: 180 })];
  const door = make(Door, { seconds: 0.25, health: 75, team: Team.Blue, hinges });
  expect(open(old)).toStrictEqual([door, []]);
  // The id of the object that only retired data led to stays used.
  expect(save(load(old)).replace(`  "highestId": 2,\n`, "")).toBe(save(door));
});

test("a step that throws is named with its object", () => {
  expect(problems(() => load(edit(old, (row) => (row.millis = -1))))).toEqual([
    `Gate#1: The migration of "Door" to version 2 failed: time runs forwards`,
  ]);
});

test("a versioned class that the header lacks is refused, since steps might be skipped", () => {
  expect(problems(() => load(edit(old, (_, { types }) => delete types.Hinge)))).toEqual([
    `types: "Hinge" is missing, so the version that saved its objects is unknown`,
  ]);
});
