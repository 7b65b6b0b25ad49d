import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import type { Change } from "../../../generator/lock/change.js";
import { compareLocks } from "../../../generator/lock/compare.js";
import { toSource } from "../source.js";
import { graphs } from "../values.js";
import type { Intent } from "./edit.js";
import { histories, type History } from "./history.js";
import { loss } from "./oracle.js";
import { buildStage, type Stage } from "./stage.js";

/** `PROPERTY_SEEDS=5,6,7` searches further than the suite does. */
const SEEDS = process.env.PROPERTY_SEEDS?.split(",").map(Number) ?? [1];
const FAMILIES = 120;
const GRAPHS = 10;

/** The warnings of a load that loses nothing. */
const HARMLESS = /was not saved and has no default|The set has this item already/;

describe.each(SEEDS)("random edits, with seed %i", (seed) => {
  const sample = <Value>(arbitrary: fc.Arbitrary<Value>, at: number, numRuns: number) =>
    fc.sample(arbitrary, { seed: seed * 1000 + at, numRuns });
  const families = Array.from(
    { length: FAMILIES },
    (_, at) => sample(histories(`F${at}x`), at, 1)[0]!,
  );
  const stages: Stage[] = [];
  /** By family, what the check finds in each round. */
  const changes = new Map<History, Change[][]>();

  beforeAll(async () => {
    for (const at of [0, 1, 2])
      stages.push(await buildStage(families.map(({ schemas }) => schemas[at]!)));
    for (const family of families) {
      const locks = stages.map((stage) => stage.lockOf(family.prefix));
      changes.set(
        family,
        [0, 1].map((at) => compareLocks(locks[at]!, locks[at + 1]!, String)),
      );
    }
  });

  const breaks = (family: History, round: number) =>
    changes
      .get(family)!
      [round]!.filter(({ verdict }) => verdict === "breaking")
      .map(({ message }) => message);
  const passes = (family: History, round: number) => breaks(family, round).length === 0;

  /** How a value that one stage saved first fails to load in a later one. */
  function fault(family: History, from: number, to: number): string | undefined {
    const [old, today, schema] = [stages[from]!, stages[to]!, family.schemas[from]!];
    const rounds = family.rounds.slice(from, to);
    const all = <Key extends keyof Intent>(key: Key) =>
      rounds.flatMap(({ intent }) => intent[key] as unknown[]) as Intent[Key];
    const intent = {
      dropped: all("dropped"),
      wrapped: all("wrapped"),
      added: all("added"),
      merged: all("merged"),
    };
    const options = {
      onWarning({ path, message }: { path: string; message: string }) {
        if (!HARMLESS.test(message)) throw new Error(`${path}: ${message}`);
      },
    };
    try {
      for (const { roots } of sample(
        graphs(schema, old.classes),
        families.indexOf(family),
        GRAPHS,
      )) {
        for (const loaded of [
          today.fromJson<object>(today.registry, old.toJson(old.registry, roots), options),
          today.fromBinary<object>(today.registry, old.toBinary(old.registry, roots), options),
        ]) {
          const lost = loss(schema, intent, roots, loaded);
          if (lost) throw new Error(lost);
          // Only a document with unknown data has no layouts.
          if (!Buffer.from(today.toBinary(today.registry, loaded)).includes('"classes":['))
            throw new Error("Unknown data is left");
        }
      }
      return undefined;
    } catch (error) {
      const sources = [from, to].map((at) => toSource(family.schemas[at]!));
      return [rounds.map(({ edits }) => edits.join(", ")).join("; then "), error, ...sources].join(
        "\n\n",
      );
    }
  }

  test.each([0, 1])("whatever passes in round %i loads unchanged or as declared", (round) => {
    const passing = families.filter((family) => passes(family, round));
    expect(passing.flatMap((family) => fault(family, round, round + 1) ?? [])).toEqual([]);
  });

  test("whatever passes twice in a row loads what was saved before both", () => {
    // These bindings are made without a lock, which alone tells when a class got its base.
    const warned = (family: History) =>
      changes.get(family)![0]!.some(({ message }) => message.includes("its new base")) &&
      family.rounds[1]!.edits.some((edit) => edit.endsWith("by migration"));
    const passing = families.filter(
      (family) => passes(family, 0) && passes(family, 1) && !warned(family),
    );
    expect(passing.length).toBeGreaterThan(FAMILIES / 10);
    expect(passing.flatMap((family) => fault(family, 0, 2) ?? [])).toEqual([]);
  });

  test("safe edits, and those that come with their migration, pass", () => {
    const refused = families.flatMap((family) =>
      family.rounds.flatMap(({ careful, edits }, round) =>
        careful ? breaks(family, round).map((message) => `${edits.join(", ")}: ${message}`) : [],
      ),
    );
    expect(refused).toEqual([]);
  });

  test("of the risky edits many pass, many fail, and the oracle sees why those fail", () => {
    const risky = families.flatMap((family) =>
      [0, 1].filter((round) => !family.rounds[round]!.careful).map((round) => ({ family, round })),
    );
    const refused = risky.filter(({ family, round }) => !passes(family, round));
    expect(refused.length / risky.length).toBeGreaterThan(0.4);
    expect(refused.length / risky.length).toBeLessThan(0.85);
    const harmful = refused.filter(({ family, round }) => fault(family, round, round + 1));
    expect(harmful.length / refused.length).toBeGreaterThan(0.6);
  });
});
