// Whenever `check` passed at each release, a save from any release loads right in every later one.
// It has to pass at each right release of each history, so no history is left out for failing.
import { beforeAll, expect, test } from "vitest";
import type { Api } from "../../evolution/commands/support.js";
import { build, mismatch, Thing, type Expected } from "./expected.js";
import { FORMS, saveCvars, WARNED } from "./forms.js";
import { historyOf, RELEASES, RIGHT, type History, type Release } from "./history.js";
import { WRONG_STEPS } from "./mistakes.js";
import { publish, type Published } from "./publish.js";

/** `HISTORY_SEEDS=100-149` searches further than the suite does. */
const SEEDS = process.env.HISTORY_SEEDS;
/**
 * Seed 2002 has a save game with a struct that the scene gives nothing to. In 3071 a step unsets a widened field.
 * In 3078 one reads a saved `undefined` beside a newer field.
 */
const histories = (SEEDS ?? "50-54,2002,3071,3078").split(",").flatMap((range) => {
  const [first = 0, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, at) => historyOf(first + at));
});
const PATIENCE = 3_600_000;

let published: Published[];
beforeAll(async () => void (published = await publish(histories)), PATIENCE);

function errorsOf({ prefix }: History, at: number, where: ("game" | "kit")[]): string[] {
  const errors = where.flatMap((each) => published[at]!.errors[each]);
  return errors.filter((error) => error.toLowerCase().includes(prefix.toLowerCase()));
}

/** What went wrong, and the history up to then. */
function story({ seed, releases }: History, fault: string, from: number, to: number): string {
  const told = releases.slice(from, to + 1).map(({ edits, sources }, at) => {
    const made = edits.map(({ holder, name }) => `${holder}: ${name}`);
    return `// Release ${from + at}: ${made.join("; ")}\n${sources.kit}\n${sources.game}`;
  });
  return [`Seed ${seed}, release ${from} to ${to}: ${fault}`, ...told].join("\n\n");
}

/** The first fault of each history. Only the first of all is told in full. */
function expectNone(faultsOf: (history: History) => Iterable<string>): void {
  const faults = histories.flatMap((history) => {
    const [first] = faultsOf(history);
    return first ?? [];
  });
  const headlines = faults.map((fault) => fault.split("\n\n")[0]);
  expect(headlines, faults[0]).toEqual([]);
}

type Saves = Release["saves"][number];

/** Saves in each release with `save`, and loads that in the same one and in every later one. */
function expectLoads(
  save: (old: Api, saves: Saves, some: string[]) => (today: Api) => unknown,
  wanted: (saves: Saves) => Expected,
): void {
  let warned = 0;
  expectNone(function* (history) {
    for (let from = RELEASES - 1; from >= 0; from--) {
      const { saves, some } = history.releases[from]!;
      const load = save(published[from]!.game, saves[from]!, some);
      for (let to = from; to < RELEASES; to++) {
        try {
          const expected = wanted(history.releases[to]!.saves[from]!);
          const loaded = load(published[to]!.game);
          // Only a save that skips a release can lack a field that a step reads.
          if (loaded === WARNED && to > from + 1) {
            warned++;
            continue;
          }
          const fault = mismatch(expected, loaded, "root");
          if (fault) yield story(history, fault, from, to);
        } catch (error) {
          yield story(history, String(error), from, to);
        }
      }
    }
  });
  if (SEEDS && warned > 0) console.log(`${warned} loads warned of a newer field.`);
  const loads = (histories.length * RELEASES * (RELEASES + 1)) / 2;
  expect(SEEDS ? 0 : warned).toBeLessThan(loads / 4);
}

test("the histories have every kind of edit, and edits in the package", () => {
  const edits = histories.flatMap(({ releases }) => releases.flatMap((each) => each.edits));
  const made = new Set(edits.map(({ name }) => name));
  const lacking = Object.keys(RIGHT).filter((name) => !made.has(name));
  // Other seeds than the suite's may be too few for that.
  expect(SEEDS ? [] : lacking).toEqual([]);
  expect(SEEDS ?? edits.some(({ isShipped }) => isShipped)).toBeTruthy();
});

test("`check` passes at each right release", () => {
  expectNone(function* (history) {
    for (let at = 1; at < RELEASES; at++)
      for (const error of errorsOf(history, at, ["game", "kit"]))
        yield story(history, error, at - 1, at);
  });
  expect(
    published.slice(0, RELEASES).flatMap(({ errors }) => Object.values(errors).flat()),
  ).toEqual([]);
});

test("`check` fails at the mistake", () => {
  expectNone(function* (history) {
    const { name, isShipped } = history.releases[RELEASES]!.edits[0]!;
    // A package's steps are tried by its own `check`.
    const where = isShipped && name in WRONG_STEPS ? "kit" : "game";
    if (errorsOf(history, RELEASES, [where]).length === 0)
      yield story(history, `passed: ${name}`, RELEASES - 1, RELEASES);
  });
});

test.each(Object.entries(FORMS))(
  "%s of any release loads right in every later one",
  (name, form) =>
    expectLoads(
      (old, { whole }, some) => form(old, build(whole, old) as object[], some),
      (saves) => (name === "sparse" ? saves.sparse : saves.whole),
    ),
  PATIENCE,
);

test("the cvars of any release load right in every later one", () => {
  expectLoads(
    (old, { cvars }) => saveCvars(old, cvars.name, cvars.fields),
    ({ cvars }) => new Thing("Object", cvars.fields),
  );
});
