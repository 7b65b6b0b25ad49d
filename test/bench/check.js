// Times `check` on a game whose classes have one version, and on one where each has five.
import fs from "node:fs";
import path from "node:path";
import { analyse, lockOf, printLock, withHistory } from "../../dist/generator/internal.js";
import { measure } from "./generator-process.js";
import { classFile, classSource, gameFiles } from "./generator-workload.js";
import { CLI, createProject, generate, median, printTable } from "./support.js";

const CLASSES = Number(process.env.BENCH_CLASSES ?? 1000);
const VERSIONS = 5;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const PASSED = "Generated files are current, no change loses data, and 0 content files loaded.\n";

/** Each step replaces one field by another. */
function sourceAt(index, version) {
  // With the index in it, a base's field is not also its subclass's.
  const name = (at) => `stage${at}Of${index}`;
  const source = classSource(index, CLASSES, name(version));
  if (version === 1) return source;
  const steps = Array.from({ length: version - 1 }, (_, at) => {
    const [old, made] = [`fields.${name(at + 1)}`, `fields.${name(at + 2)}`];
    return `    ${at + 2}(fields) {\n      ${made} = ${old} * 2;\n      delete ${old};\n    },\n`;
  });
  return `import type { Migrations } from "reflectory";\n${source}`
    .replace(/^@(component|struct)/m, `$&({ version: ${version} })`)
    .replace(
      /^export class .*\n/m,
      `$&  static migrations: Migrations = {\n${steps.join("")}  };\n`,
    );
}

/**
 * A game at each version that is timed, with the locks of all releases up to it. They are made in this
 * process, by the functions that `lock` calls, which spares the set-up five starts of the compiler.
 */
async function createGames() {
  const games = [];
  let lock;
  for (let version = 1; version <= VERSIONS; version++) {
    const files = gameFiles(CLASSES);
    for (let index = 0; index < CLASSES; index++)
      files[classFile(index)] = sourceAt(index, version);
    const root = createProject(files);
    const { sound, diagnostics } = await analyse({ cwd: root });
    if (!sound) throw new Error(diagnostics[0].message);
    lock = withHistory(lockOf(sound.model), lock);
    if (version > 1 && version < VERSIONS) continue;
    fs.writeFileSync(sound.project.lock, printLock(lock));
    generate(root);
    games.push(root);
  }
  const records = Object.values(lock.classes).flatMap(({ steps = {} }) => Object.values(steps));
  if (records.filter(({ from, makes }) => from && makes).length !== CLASSES * (VERSIONS - 1))
    throw new Error("The lock lacks the records of some steps");
  return games;
}

function rowOf(name, games) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    games.map((root) => measure(root, [CLI, "check"], () => PASSED).time),
  );
  const [one, five] = games.map((_, at) => median(rounds.map((round) => round[at])));
  return [name, one, five, `${(five / one).toFixed(2)}x`, "2x", five <= 2 * one ? "yes" : "no"];
}

export async function run() {
  const games = await createGames();
  const rows = [rowOf("After `generate`", games)];
  // `check` writes nothing, so each of its runs is a first one.
  for (const root of games) fs.rmSync(path.join(root, "node_modules/.cache"), { recursive: true });
  rows.push(rowOf("With no cache, as in CI", games));
  printTable(
    `\`check\`, ${CLASSES} classes`,
    ["Case", "One version, ms", "Five versions, ms", "Ratio", "At most", "Met"],
    rows,
  );
}
