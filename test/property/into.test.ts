import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { buildGame, CLASSES, RUNS, SEEDS, type Build } from "./build.js";
import { rolled } from "./dice.js";
import { difference } from "./difference.js";
import { mutate } from "./mutations.js";
import { olderSchemas } from "./older.js";
import { schemas } from "./schemas.js";
import { toSource } from "./source.js";
import { graphs, type Graph } from "./values.js";

const quietly = { onWarning() {} };

/** Every object and struct of a marked class that `value` leads to. */
function reach(build: Build, value: unknown, found = new Set()): Set<object> {
  const seen = new Set([value]);
  for (const each of seen) {
    if (typeof each !== "object" || !each || ArrayBuffer.isView(each)) continue;
    const binding = build.registry.of(each);
    if (binding) found.add(each);
    const parts = binding
      ? binding.fields.map(({ key }) => each[key])
      : Symbol.iterator in each
        ? [...each]
        : Object.values(each);
    for (const part of parts) seen.add(part);
  }
  return found;
}

/** For each root, an object of its class: one of `others` while they last. */
function sameClasses(roots: object[], others: Iterable<object>): object[] {
  const left = new Set(others);
  return roots.map((root) => {
    const type = Object.getPrototypeOf(root);
    const other = [...left].find((each) => Object.getPrototypeOf(each) === type);
    return left.delete(other) ? other : new type.constructor();
  });
}

describe.each(SEEDS)("the schema of seed %i", (seed) => {
  const schema = fc.sample(schemas(CLASSES), { seed, numRuns: 1 })[0]!;
  const settings = { seed, numRuns: RUNS / 2, endOnFailure: true };
  let game: Build;
  let older: Build;

  beforeAll(async () => {
    game = await buildGame(toSource(schema));
    older = await buildGame(toSource(fc.sample(olderSchemas(schema), { seed, numRuns: 1 })[0]!));
  });

  const save = (build: Build, value: object) => build.toJson(build.registry, value);
  const forPairs = (check: (saved: Graph, other: Graph, dice) => void) => {
    const any = graphs(schema, game.classes);
    const dice = rolled((each) => ({ each }));
    fc.assert(
      fc.property(any, any, dice, (saved, other, { each }) => check(saved, other, each)),
      settings,
    );
  };

  describe.each([false, true])("with side effects: %s", (sideEffects) => {
    beforeAll(() => {
      for (const build of [game, older]) {
        for (const binding of build.registry.classes()) Object.assign(binding, { sideEffects });
      }
    });

    test.each(["Json", "Binary"])("loading %s into any graph gives the file's values", (format) => {
      forPairs(({ roots }, other) => {
        const { registry } = game;
        const text = save(game, roots);
        const file = game[`to${format}`](registry, roots);
        const loaded = (value) => game.fromJson(registry, save(game, value));
        const lives = [
          sameClasses(roots, reach(game, loaded(other.roots))),
          sameClasses(roots, reach(game, other.roots)),
          game.clone(registry, roots),
          loaded(roots),
        ];
        for (const into of lives) {
          const before = reach(game, into);
          const dropped = [];
          const onDrop = (object) => dropped.push(object);
          expect(game[`from${format}`](registry, file, { into, onDrop })).toBe(into);
          expect(difference(roots, into)).toBeUndefined();
          expect(save(game, into)).toBe(text);

          const after = reach(game, into);
          const gone = [...before].filter((each) => !after.has(each));
          const objects = gone.filter((each) => registry.of(each).kind !== "struct");
          expect([dropped.length, objects.every((each) => dropped.includes(each))]).toEqual([
            objects.length,
            true,
          ]);
          // What was loaded from this very file has a match for everything.
          if (into === lives.at(-1)) expect(objects).toEqual([]);
        }
      });
    });

    test("both formats fill the same objects of a graph that has changed", () => {
      forPairs(({ roots }, _, dice) => {
        const { registry } = game;
        const text = save(game, roots);
        const objects = [...reach(game, roots)].filter((o) => registry.of(o).kind !== "struct");
        const all = [...new Set([...roots, ...objects])];
        const hasIds = dice.oneIn(2);
        const changes = Array.from({ length: 50 }, () => dice.pick(["reverse", "shift", "at"]));
        const spawns = Array.from({ length: 50 }, () => dice.oneIn(4));
        const [fromText, fromBytes] = ["Json", "Binary"].map((format) => {
          const copies = game.clone(registry, all);
          const into = hasIds
            ? game.fromJson(registry, text)
            : roots.map((root) => copies[all.indexOf(root)]);
          // A copy has no id, like an object that the game has spawned since.
          const places = [...reach(game, into)].flatMap((each) =>
            [each, ...Object.values(each).filter(Array.isArray)].flatMap((holder) =>
              Object.keys(holder).flatMap((key) =>
                registry.of(holder[key]) ? [[holder, key]] : [],
              ),
            ),
          );
          places.forEach(([holder, key], at) => {
            if (spawns[at % 50]) holder[key] = game.clone(registry, holder[key]);
          });
          const before = [...reach(game, into)];
          const lists = before.flatMap((each) => Object.values(each).filter(Array.isArray));
          lists.forEach((list, at) => list[changes[at % 50]]());
          game[`from${format}`](registry, game[`to${format}`](registry, roots), { into });
          return [...reach(game, into)].map((each) => before.indexOf(each));
        });
        expect(fromBytes).toEqual(fromText);
      });
    });

    test("an older build that loads into any graph saves the bytes that it loaded", () => {
      forPairs(({ roots }, other) => {
        const load = (value, options?) =>
          older.fromJson(older.registry, save(game, value), { ...quietly, ...options });
        const known = roots.filter((root) => older.registry.find(game.registry.of(root).id));
        const into = sameClasses(load(known), reach(older, load(other.roots)));
        expect(save(older, load(known, { into }))).toBe(save(game, known));
      });
    });

    test("a load that fails leaves the live graph as it was", () => {
      let failures = 0;
      forPairs(({ roots }, other, dice) => {
        const into = sameClasses(roots, reach(game, other.roots));
        const [text, objects] = [save(game, into), [...reach(game, into)]];
        const damaged = mutate(game.toJson(game.registry, roots, { compact: true }), dice);
        try {
          game.fromJson(game.registry, damaged, { ...quietly, into });
        } catch (error) {
          if (!(error instanceof game.ReflectError)) throw error;
          failures++;
          expect(save(game, into)).toBe(text);
          expect([...reach(game, into)].every((each, at) => each === objects[at])).toBe(true);
          if (sideEffects) expect(error.built).toEqual([]);
        }
      });
      expect(failures).toBeGreaterThan(settings.numRuns / 5);
    });
  });
});
