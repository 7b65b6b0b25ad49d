// Times `check` on a game whose classes have one version, and on one where each has five.
import fs from "node:fs";
import path from "node:path";
import { execFileSync } from "node:child_process";
import { measure } from "./generator-process.js";
import { classFile, classSource, gameFiles } from "./generator-workload.js";
import { CLI, createProject, generate, median, printTable } from "./support.js";

const CLASSES = Number(process.env.BENCH_CLASSES ?? 1000);
const VERSIONS = 5;
const ROUNDS = 3;
const PASSED = "Generated files are current, no change loses data, and 0 content files loaded.\n";

/** Each step replaces one field by another. */
function sourceAt(index, version) {
  const source = classSource(index, CLASSES, `level${version}`);
  if (version === 1) return source;
  const steps = Array.from({ length: version - 1 }, (_, at) => {
    const [old, made] = [`fields.level${at + 1}`, `fields.level${at + 2}`];
    return `    ${at + 2}(fields) {\n      ${made} = ${old} + fields.stats.strength;\n      delete ${old};\n    },\n`;
  });
  return source
    .replace("type Int", "$&, type Migrations")
    .replace("@component", `$&({ version: ${version} })`)
    .replace(
      /^export class .*\n/m,
      `$&  static migrations: Migrations = {\n${steps.join("")}  };\n`,
    );
}

/** A game that was locked at each version up to this one. */
function createGame(versions) {
  const root = createProject(gameFiles(CLASSES));
  for (let version = 1; version <= versions; version++) {
    for (let index = 0; index < CLASSES; index++)
      fs.writeFileSync(path.join(root, classFile(index)), sourceAt(index, version));
    execFileSync(process.execPath, [CLI, "lock"], { cwd: root });
  }
  generate(root);
  return root;
}

export function run() {
  const games = [1, VERSIONS].map(createGame);
  const rounds = Array.from({ length: ROUNDS }, () =>
    games.map((root) => measure(root, [CLI, "check"], PASSED).time),
  );
  const [one, five] = games.map((_, at) => median(rounds.map((round) => round[at])));
  printTable(
    `\`check\`, ${CLASSES} classes`,
    ["One version, ms", "Five versions, ms", "Ratio", "At most", "Met"],
    [[one, five, `${(five / one).toFixed(2)}x`, "2x", five <= 2 * one ? "yes" : "no"]],
  );
}
