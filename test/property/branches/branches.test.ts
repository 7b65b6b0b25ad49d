// Random pairs of branches, joined by real git. SEED is the first seed, and RUNS their number.
import { expect, test } from "vitest";
import { takeSide } from "../../support/markers.js";
import { seeded } from "../../world/support.js";
import { createEdits, restartValues } from "./edits.js";
import { gameOf, readLevel } from "./game.js";
import { factsOf, mergeFacts, misordered, type Code, type Facts, type Level } from "./model.js";
import { createRepository } from "./repository.js";
import { firstFiles, openTool, type ToolName } from "./tools.js";

const FIRST = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 35);

interface Commit {
  level: Level;
  code: Code;
  files: Record<string, string>;
}

/** The tools of the first commit, of `main` and of `side`. */
const TEAMS: ToolName[][] = [
  ["editor", "editor", "editor"],
  ["editor", "editor", "editor"],
  ["script", "script", "script"],
  ["export", "script", "script"],
  ["export", "editor", "script"],
  ["export", "script", "editor"],
  ["export", "export", "export"],
];

/** What each of the two branches does to the code. */
const PLANS: Partial<Code>[][] = [
  ...Array.from({ length: 7 }, () => [{}, {}]),
  [{ renamed: true }, {}],
  [{}, { renamed: true }],
  [{ renamed: true }, {}],
  [{}, { renamed: true }],
  [{ step: "hp" }, {}],
  [{ renamed: true }, { step: "hp" }],
  [{ step: "hp" }, { step: "armour" }],
  [{ step: "hp" }, { step: "hp" }],
];

function makeBranches(seed: number) {
  const random = seeded(Math.imul(seed, 0x9e3779b1) ^ (seed << 13));
  const upTo = (count: number) => Math.floor(random() * count);
  const [tools, plans] = [TEAMS[seed % TEAMS.length], PLANS[upTo(PLANS.length)]];
  const next = (from: Commit, name: ToolName, change: Partial<Code>, work): Commit => {
    const [level, code] = [structuredClone(from.level), { ...from.code, ...change }];
    const tool = openTool(name, from.files, code, upTo(2 ** 31));
    if (Object.keys(change).length > 0) tool.migrate();
    work(createEdits(level, tool, random, tools[0] === "editor"));
    return { level, code, files: tool.save() };
  };
  restartValues();
  const empty = {
    level: { "": { children: [], values: {} } },
    code: { renamed: false },
    files: firstFiles(tools[0]),
  };
  const base = next(empty, tools[0], {}, (edits) => edits.start());
  const [main, side] = plans.map((plan, index) => {
    const commits = [base];
    const length = 1 + upTo(3);
    const changeAt = upTo(length);
    for (let at = 0; at < length; at++) {
      const work = (edits) => Array.from({ length: 1 + upTo(2) }, edits.any);
      commits.push(next(commits[at], tools[index + 1], at === changeAt ? plan : {}, work));
    }
    return commits;
  });
  // A commit that follows a branch's own step 2 cannot be picked without that step.
  const rival = main.at(-1)!.code.step;
  const pickable = side.slice(0, -1).filter(({ code }) => !rival || (code.step ?? rival) === rival);
  return { main, side, picked: upTo(pickable.length), tools };
}

function treeOf({ files, code }: Commit) {
  const content = Object.entries(files).map(([name, text]) => [`content/${name}`, text]);
  return { ...Object.fromEntries(content), "reflectory.lock.json": gameOf(code).lock };
}

/** Whichever side a person takes, nothing is on another object, and between them the two have every edit. */
function checkMarkers(files, three: Facts[], codes: Code[]) {
  expect(Object.values(files).join("")).toMatch(/^<{7} ours$/m);
  const taken = (["ours", "theirs"] as const).map((side, at) => {
    const resolved = Object.entries<string>(files).map(([name, text]) => [
      name,
      takeSide(text, side),
    ]);
    return factsOf(readLevel(Object.fromEntries(resolved), codes[at]).level);
  });
  // To take a deletion leaves a new object's reference to it stale, as a deletion in the editor does.
  const isStale = (facts: Facts, key: string) =>
    facts.get(key) === null &&
    three.some((each) => each.get(key) && !facts.has(`${each.get(key)} parent`));
  const strays = taken.flatMap((facts) =>
    [...facts].filter(
      ([key, value]) => !three.some((each) => each.get(key) === value) && !isStale(facts, key),
    ),
  );
  const [base, ...sides] = three;
  const lost = sides.flatMap((facts) =>
    [...new Set([...base.keys(), ...facts.keys()])].filter((key) =>
      [base, ...taken].every((each) => each.get(key) !== facts.get(key)),
    ),
  );
  expect({ strays, lost }).toEqual({ strays: [], lost: [] });
}

const repository = createRepository();
/** `independent` counts the joins whose edits agree and that meet no step. `exported` has those of exports, clean and not. */
const tally = { joins: 0, clean: 0, independent: 0, needless: [] as string[], exported: [0, 0] };

test.each(Array.from({ length: RUNS }, (_, at) => FIRST + at))(
  "every edit is on its object or inside conflict markers, seed %i",
  async (seed) => {
    const { main, side, picked, tools } = makeBranches(seed);
    const tip = main.at(-1)!;
    repository.write(treeOf(main[0]), {
      main: main.slice(1).map(treeOf),
      side: side.slice(1).map(treeOf),
    });
    const commits = side.slice(1).map((commit, at) => [side[at], commit]);
    const pick = ["cherry-pick", "--keep-redundant-commits", `side~${commits.length - 1 - picked}`];
    const joins: [start: string, args: string[], changes: Commit[][]][] = [
      ["main", ["merge", "--no-edit", "side"], [[side[0], side.at(-1)!]]],
      ["side", ["rebase", "--reapply-cherry-picks", "main"], commits],
      ["main", pick, [commits[picked]]],
    ];
    for (const [start, args, changes] of joins) {
      const { status, conflicts } = await repository.run(start, args);
      const isStopped = status !== 0 && args[0] === "rebase";
      const last = isStopped
        ? parseInt(repository.git(["log", "-1", "--format=%s", "REBASE_HEAD"]))
        : changes.length - 1;
      let [three, merged]: [Facts[], Facts | undefined] = [[], factsOf(tip.level)];
      for (const [before, after] of changes.slice(0, last + 1)) {
        expect(merged, `${args[0]} passed over edits that contradict each other`).toBeDefined();
        three = [factsOf(before.level), merged!, factsOf(after.level)];
        merged = mergeFacts(three[0], three[1], three[2]);
      }
      const [before, after] = changes[last];
      const steps = [tip.code.step ?? after.code.step, after.code.step ?? tip.code.step];
      const codes = steps.map((step) => ({
        renamed: tip.code.renamed || after.code.renamed,
        step,
      }));

      tally.joins++;
      if (merged && !steps[0] && tools[1] === "export") tally.exported[status === 0 ? 0 : 1]++;
      else if (merged && !steps[0]) {
        tally.independent++;
        if (status !== 0) tally.needless.push(`${seed} ${args[0]} ${conflicts[0]}`);
      }
      if (status !== 0) {
        checkMarkers(repository.content(), three, codes);
        continue;
      }
      tally.clean++;
      expect(steps[0], "two steps of one number were merged").toBe(steps[1]);
      const { level, heard } = readLevel(repository.content(), codes[0]);
      expect([args[0], factsOf(level), heard]).toEqual([args[0], merged, []]);
      if (changes.length === 1)
        expect(misordered(level, before.level, tip.level, after.level)).toEqual([]);
    }
  },
);

test("independent edits seldom conflict", () => {
  if (process.env.RUNS) console.log(tally);
  expect(tally.independent).toBeGreaterThan(RUNS);
  expect(tally.needless.length / tally.independent).toBeLessThan(0.1);
});
