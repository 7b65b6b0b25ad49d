// `into` pairs objects in one way for JSON and in another for bytes. With few classes and many
// references, most places have an object that could be taken for another.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { loadGame, make } from "../runtime/game.js";
import { RUNS, SEEDS } from "./build.js";

let game;
beforeAll(async () => {
  game = await loadGame("crowd");
});

const partsOf = (value) => (value instanceof Map ? [...value.values()] : Object.values(value));

/** Every object and struct that `root` leads to. */
function reach(root): object[] {
  const seen = new Set([root]);
  for (const each of seen) {
    for (const part of partsOf(each)) if (part && typeof part === "object") seen.add(part);
  }
  return [...seen].filter((each) => game.registry.of(each));
}

/** Makes one change to the graph, which its numbers choose. */
function play(field, [kind, owner, target, place]: number[]): void {
  const { Soldier, Cart } = game;
  const pick = (at, classes) => {
    const found = reach(field).filter((each) => classes.includes(each.constructor));
    const spawned = () => make(classes[at % classes.length], { serial: at });
    return (at % 3 > 0 && found[at % found.length]) || spawned();
  };
  const [any, soldier] = [pick(target, [Soldier, Cart]), pick(target, [Soldier])];
  const changes = [
    () => field.all.splice(place % (field.all.length + 1), 0, any),
    () => field.all.splice(place % (field.all.length + 1), 0, make(Soldier, { serial: place })),
    () => field.all.splice(place % (field.all.length + 1), 1),
    () => (field.hero = place % 3 ? soldier : null),
    () => (place % 2 ? field.reserve.push(soldier) : field.reserve.shift()),
    () => (pick(owner, [Soldier]).target = place % 4 ? any : null),
    () => pick(owner, [Soldier]).seen.push(any),
    () => (pick(owner, [Soldier]).aim.at = any),
    () => (pick(owner, [Cart]).driver = place % 3 ? new Soldier() : null),
    () => pick(owner, [Cart]).seats.set(`seat ${place % 3}`, soldier),
  ];
  changes[kind % changes.length]!();
}

const moves = (most) =>
  fc.array(fc.array(fc.noBias(fc.nat(999)), { minLength: 4, maxLength: 4 }), {
    maxLength: most,
    size: "max",
  });
const games = fc.record({
  start: moves(20),
  isLoaded: fc.boolean(),
  beforeSave: moves(3),
  afterSave: moves(6),
  document: fc.constantFrom(undefined, "field"),
});

describe.each([false, true])("with side effects: %s", (sideEffects) => {
  test.each(SEEDS)("both formats fill and drop the same objects (seed %i)", (seed) => {
    for (const binding of game.registry.classes()) Object.assign(binding, { sideEffects });
    const outcome = ({ start, isLoaded, beforeSave, afterSave, document }, save, load) => {
      let field = new game.Field();
      for (const move of start) play(field, move);
      if (isLoaded) field = game.load(game.save(field, { document }));
      for (const move of beforeSave) play(field, move);
      const [file, saved] = [save(field, { document }), game.copy(reach(field))[0]];
      for (const move of afterSave) play(field, move);

      const [before, dropped] = [reach(field), []];
      load(file, { into: field, onDrop: (each) => dropped.push(each) });
      expect(field).toEqual(saved);
      return [reach(field), dropped].map((list) => list.map((each) => before.indexOf(each)));
    };
    fc.assert(
      fc.property(games, (each) => {
        expect(outcome(each, game.pack, game.unpack)).toEqual(outcome(each, game.save, game.load));
      }),
      { seed, numRuns: RUNS * 3 },
    );
  });
});
