import fc from "fast-check";
import { rolled } from "../dice.js";
import { SAFE } from "./edits.js";
import { thingOf, type Thing } from "./expected.js";
import { Game } from "./game.js";
import { UNEXPLAINED, WRONG_STEPS } from "./mistakes.js";
import { copy, fieldsOf, instancesIn, isA, type Holder, type Instance } from "./model.js";
import { toSource } from "./source.js";
import { STEPS, type ClassEdit } from "./steps.js";

/** The releases that are right. One more follows, with a mistake. */
export const RELEASES = 6;

export const RIGHT = { ...SAFE, ...STEPS };
const WRONG = { ...UNEXPLAINED, ...WRONG_STEPS };

export interface Edit {
  name: string;
  holder: string;
  isShipped: boolean;
}

export interface Release {
  edits: Edit[];
  module: string;
  sources: { game: string; kit: string };
  retired: string[];
  retiredCvars: string[];
  /** For each release up to this one, what its saves should load as here. */
  saves: { whole: Thing[]; sparse: Thing[]; cvars: Thing }[];
  /** The fields that this release's sparse save lacks, and that its instance overrides. */
  some: string[];
}

export interface History {
  seed: number;
  /** What the names of its classes start with. */
  prefix: string;
  releases: Release[];
}

/** Makes the first of these edits that suits one of these classes. */
function edit(game: Game, edits: [string, ClassEdit][], among: Holder[]): Edit[] {
  for (const [name, change] of edits) {
    for (const holder of game.dice.some(among, Infinity)) {
      const isShipped = holder.isShipped === true && !/cvar|file/.test(name);
      const made = { name, holder: holder.name, isShipped };
      if (change(holder, game) === false) continue;
      game.made.add(name);
      return [made];
    }
  }
  return [];
}

/** Steps come first, and those of inner structs and bases before others, since each is written for what it finds. */
function editAll(game: Game): Edit[] {
  const { dice } = game;
  // What the history lacks comes first, so that edits which seldom suit a class are made too.
  const any = (table: Record<string, ClassEdit>) =>
    dice
      .some(Object.entries(table), Infinity)
      .toSorted(([a], [b]) => Number(game.made.has(a)) - Number(game.made.has(b)));
  const stepped = dice.some(game.classes, dice.pick([0, 1, 1, 2, 3]));
  const inOrder = game.classes.filter((each) => stepped.includes(each));
  const edits = inOrder.flatMap((holder) => {
    // Of two typed steps in one release, the lock would not know what the second has to remove.
    return (!holder.isTyped && dice.oneIn(3) ? [true, false] : [false]).flatMap((stepFollows) =>
      edit(Object.assign(game, { stepFollows }), any(STEPS), [holder]),
    );
  });
  for (let count = stepped.length > 1 ? 0 : 2 + dice.upTo(4); count > 0; count--)
    edits.push(...edit(game, any(SAFE), game.classes));
  return edits;
}

/** Seeds in a row take turns, so that a few of them make every mistake. */
function mistake(game: Game, seed: number): Edit[] {
  const all = Object.entries(WRONG);
  // Nothing is saved of an abstract class that no concrete one extends.
  const saved = game.classes.filter((holder) =>
    game.classes.some((each) => !each.isAbstract && isA(each, holder)),
  );
  return edit(game, [...all.slice(seed % all.length), ...all], saved);
}

/** Adds a save of each class, a copy that lacks some fields, as one written by hand may, and the cvars. */
function save(game: Game): string[] {
  const [cvars, ...whole] = [game.cvars, ...game.onEntities].map(
    (holder) => game.value({ is: "holder", holder }) as Instance,
  );
  const sparse = copy(whole);
  const names = new Set(game.classes.flatMap(fieldsOf).map(({ name }) => name));
  const some = [...names].filter(() => game.dice.oneIn(3));
  for (const { values } of instancesIn(sparse))
    for (const field of values.keys()) if (some.includes(field.name)) values.delete(field);
  game.saves.push(whole, sparse, [cvars!]);
  return some;
}

function releaseOf(game: Game, edits: Edit[], some: string[]): Release {
  const saves = Array.from({ length: game.saves.length / 3 }, (_, from) => {
    const [whole, sparse, cvars] = game.saves.slice(3 * from, 3 * from + 3);
    return { whole: whole!.map(thingOf), sparse: sparse!.map(thingOf), cvars: thingOf(cvars![0]!) };
  });
  const shipped = game.holders.filter(({ isShipped }) => isShipped);
  const own = [...game.holders.slice(shipped.length), game.cvars];
  const sources = { game: toSource(own, shipped), kit: toSource(shipped) };
  const [retired, retiredCvars] = [[...game.retired], [...game.cvars.retired]];
  return { edits, module: game.module, sources, retired, retiredCvars, saves, some };
}

export function historyOf(seed: number): History {
  const prefix = `H${seed}x`;
  const releases = rolled((dice) => {
    const game = new Game(dice, prefix);
    const right = Array.from({ length: RELEASES }, (_, at) =>
      releaseOf(game, at > 0 ? editAll(game) : [], save(game)),
    );
    game.saves.length = 0;
    return [...right, releaseOf(game, mistake(game, seed), [])];
  });
  return { seed, prefix, releases: fc.sample(releases, { seed, numRuns: 1 })[0]! };
}
