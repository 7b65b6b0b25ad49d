import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { encodeDocument } from "../../runtime/binary/from-plain.js";
import { compile } from "../support/compile.js";
import { buildGame, CLASSES, RUNS, SEED, SEEDS, type Build } from "./build.js";
import { allTypes } from "./description.js";
import { rolled } from "./dice.js";
import { difference } from "./difference.js";
import { LEAVES } from "./leaves.js";
import { mutate } from "./mutations.js";
import { olderSchemas } from "./older.js";
import { schemas } from "./schemas.js";
import { toSource } from "./source.js";
import { graphs, type Graph } from "./values.js";

const quietly = { onWarning() {} };

test("the suite's own schema has every type", () => {
  const schema = fc.sample(schemas(CLASSES), { seed: SEED, numRuns: 1 })[0]!;
  const found = allTypes(schema).map((type) => (type.is === "leaf" ? type.name : type.is));
  const others =
    "enum interface literals orNull orUndefined list set record map tuple object union oneOf json indexed struct reference";
  expect(new Set(found)).toEqual(new Set([...Object.keys(LEAVES), ...others.split(" ")]));
  expect(allTypes(schema).some((type) => "rest" in type)).toBe(true);
});

test("it has setters that depend on later ones, in every way", () => {
  const { classes } = fc.sample(schemas(CLASSES), { seed: SEED, numRuns: 1 })[0]!;
  const ways = classes.flatMap(({ fields }) =>
    fields.flatMap(({ form, dependent }, at) => {
      const isLater = fields.slice(at).some(({ key }) => key === dependent?.above);
      return form === "accessor" && isLater ? `${dependent!.beyond} ${dependent!.isHidden}` : [];
    }),
  );
  expect(new Set(ways).size).toBe(4);
});

describe.each(SEEDS)("the schema of seed %i", (seed) => {
  const schema = fc.sample(schemas(CLASSES), { seed, numRuns: 1 })[0]!;
  const olderSchema = fc.sample(olderSchemas(schema), { seed, numRuns: 1 })[0]!;
  // No shrinking, as graphs are large: a failure names the path of the value instead.
  const settings = { seed, numRuns: RUNS, endOnFailure: true };
  let game: Build;
  let older: Build;

  beforeAll(async () => {
    game = await buildGame(toSource(schema));
    older = await buildGame(toSource(olderSchema));
  });

  const save = (build: Build, value: object, compact = false) =>
    build.toJson(build.registry, value, { compact });
  const load = (build: Build, text: string) =>
    build.fromJson<object[]>(build.registry, text, quietly);
  const forAll = (check: (graph: Graph) => void) =>
    fc.assert(fc.property(graphs(schema, game.classes), check), settings);

  test("its generated code compiles under the strictest settings", () => {
    expect(compile(game.project)).toBe("");
  });

  test.each([false, true])("loading gives what was saved (compact: %s)", (compact) => {
    forAll(({ roots }) => {
      for (const value of [roots, roots[0]!, roots.at(-1)!]) {
        const text = save(game, value, compact);
        const onWarning = (warning: object) => expect.fail(JSON.stringify(warning));
        const loaded = game.fromJson<object>(game.registry, text, { onWarning });
        expect(difference(value, loaded)).toBeUndefined();
        expect(save(game, loaded, compact)).toBe(text);
      }
    });
  });

  test("both forms are the same strict JSON, and survive UTF-8", () => {
    forAll(({ roots }) => {
      const pretty = Buffer.from(save(game, roots)).toString();
      expect(JSON.stringify(JSON.parse(pretty))).toBe(save(game, roots, true));
    });
  });

  test("binary gives what was saved, and JSON to binary and back is the identity", () => {
    forAll(({ roots }) => {
      for (const value of [roots, roots[0]!]) {
        const bytes = game.toBinary(game.registry, value);
        const loaded = game.fromBinary(game.registry, bytes);
        expect(difference(value, loaded)).toBeUndefined();
        const text = save(game, value);
        expect(save(game, loaded)).toBe(text);
        expect(Buffer.compare(game.toBinary(game.registry, load(game, text)), bytes)).toBe(0);
      }
    });
  });

  test("a document's plain data gives the very bytes that its objects do", () => {
    forAll(({ roots }) => {
      const bytes = encodeDocument(game.registry, JSON.parse(save(game, roots)));
      expect(Buffer.compare(bytes, game.toBinary(game.registry, roots))).toBe(0);
    });
  });

  test("an older build loads binary as it loads JSON, and loses nothing in either", () => {
    forAll(({ roots }) => {
      const text = save(game, roots);
      const loaded = older.fromBinary(older.registry, game.toBinary(game.registry, roots), quietly);
      expect(difference(load(older, text), loaded)).toBeUndefined();
      const again = game.fromBinary(game.registry, older.toBinary(older.registry, loaded));
      expect(save(game, again)).toBe(text);
    });
  });

  test("a clone copies what is owned and shares the rest", () => {
    forAll(({ roots, owners }) => {
      expect(difference(roots, game.clone(game.registry, roots))).toBeUndefined();
      const root = roots[0]!;
      const owned = (self?: object): boolean =>
        !!self && (self === root || owned(owners.get(self)));
      const outside = new Set([...owners.keys()].filter((self) => !owned(self)));
      expect(difference(root, game.clone(game.registry, root), outside)).toBeUndefined();
    });
  });

  test("parameters carry every field to a fresh instance", () => {
    forAll(({ roots, owners }) => {
      for (const self of roots) {
        const fresh = new (Object.getPrototypeOf(self).constructor)();
        game.setParameters(game.registry, fresh, game.getParameters(game.registry, self));
        expect(difference(self, fresh, new Set(owners.keys()))).toBeUndefined();
      }
    });
  });

  test("an older build saves the bytes that it loaded", () => {
    forAll(({ roots }) => {
      const text = save(game, roots);
      expect(save(older, load(older, text))).toBe(text);
    });
  });

  test("an older build's clone loses nothing", () => {
    forAll(({ roots, owners }) => {
      // Saved data does not say that an unknown field owns its object, so those are listed too.
      const all = [...new Set([...roots, ...owners.keys()])];
      const copy = older.clone(older.registry, load(older, save(game, all)));
      expect(difference(all, load(game, save(older, copy)))).toBeUndefined();
    });
  });

  test("an older build loses nothing by setting the parameters that it got", () => {
    forAll(({ roots }) => {
      const loaded = load(older, save(game, roots));
      for (const self of loaded) {
        older.setParameters(older.registry, self, older.getParameters(older.registry, self));
      }
      expect(difference(roots, load(game, save(older, loaded)))).toBeUndefined();
    });
  });

  test("damaged text is refused with a ReflectError, or loads as something that saves", () => {
    const damaged = graphs(schema, game.classes).chain(({ roots }) => {
      const text = save(game, roots, true);
      return rolled((dice) => ({ texts: Array.from({ length: 5 }, () => mutate(text, dice)) }));
    });
    const property = fc.property(damaged, ({ texts }) => {
      for (const text of texts) {
        let loaded;
        try {
          loaded = load(game, text);
        } catch (error) {
          if (!(error instanceof game.ReflectError)) throw error;
          expect(error.problems).not.toEqual([]);
          continue;
        }
        const saved = save(game, loaded);
        expect(save(game, load(game, saved))).toBe(saved);
      }
    });
    fc.assert(property, settings);
  });
});
