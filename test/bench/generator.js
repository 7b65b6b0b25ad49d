// Times the command beside `node -e 0` and `tsc --noEmit`, in turns, and checks what each run did.
// BENCH_CLASSES=10000 compares 10,000 classes with 1,000, rather than 1,000 with 100.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { measure, startWatching } from "./generator-process.js";
import { classFile, className, classSource, gameFiles, isLeaf } from "./generator-workload.js";
import { CLI, createProject, median, printTable, REPOSITORY } from "./support.js";

const CLASSES = Number(process.env.BENCH_CLASSES ?? 1000);
const ROUNDS = 3;
const TSC = path.join(REPOSITORY, "node_modules/typescript/bin/tsc");

class Game {
  edits = 0;

  constructor(classes) {
    this.classes = classes;
    this.root = createProject(gameFiles(classes));
  }

  get afterEdit() {
    return `2 files written, 0 removed, ${this.outputs - 2} unchanged.`;
  }

  remove(folder) {
    fs.rmSync(path.join(this.root, folder), { recursive: true, force: true });
  }

  /** How many files the output folder holds. */
  get outputs() {
    const options = { recursive: true, withFileTypes: true };
    const entries = fs.readdirSync(path.join(this.root, "generated"), options);
    return entries.filter((entry) => entry.isFile()).length;
  }

  /** `printed` gives the line to expect, once the command has run. */
  generate(printed, ...flags) {
    return measure(this.root, [CLI, "generate", ...flags], () => `${printed()}\n`);
  }

  cold() {
    for (const folder of ["generated", "node_modules/.cache"]) this.remove(folder);
    const sample = this.generate(() => `${this.outputs} files written, 0 removed, 0 unchanged.`);
    if (this.outputs < this.classes * 2) throw new Error(`Only ${this.outputs} files were written`);
    return sample;
  }

  /** As in a fresh checkout, which has the output and no cache. The cache is put back afterwards. */
  checked() {
    const [cache, aside] = [".cache", ".aside"].map((name) =>
      path.join(this.root, "node_modules", name),
    );
    fs.renameSync(cache, aside);
    const sample = this.generate(() => `${this.outputs} generated files up to date.`, "--check");
    fs.renameSync(aside, cache);
    return sample;
  }

  unchanged() {
    return this.generate(() => `${this.outputs} generated files up to date.`);
  }

  /** Adds a field to a class, and gives a check that it reached the bindings. */
  edit() {
    const field = `added${++this.edits}`;
    let index = (this.edits * 37) % this.classes;
    while (!isLeaf(index)) index = (index + 1) % this.classes;
    fs.writeFileSync(
      path.join(this.root, classFile(index)),
      classSource(index, this.classes, field),
    );
    return () => {
      const file = path.join(this.root, `generated/${className(index)}.bindings.ts`);
      if (!fs.readFileSync(file, "utf8").includes(field)) throw new Error(`${field} is missing`);
    };
  }

  edited() {
    const check = this.edit();
    const sample = this.generate(() => this.afterEdit);
    check();
    return sample;
  }

  /** From the write of the source to the line that says that its bindings are written. */
  async watched(edits) {
    const watcher = await startWatching(this.root);
    const times = [];
    let memory;
    try {
      while (times.length < edits) {
        await sleep(300);
        const start = performance.now();
        const check = this.edit();
        const line = await watcher.nextLine();
        times.push(performance.now() - start);
        if (line !== this.afterEdit) throw new Error(`--watch printed: ${line}`);
        check();
      }
    } finally {
      memory = await watcher.stop();
    }
    return times.map((time) => ({ time, memory }));
  }
}

export async function run() {
  const [large, small] = [new Game(CLASSES), new Game(CLASSES / 10)];
  const samples = {
    node: [],
    tsc: [],
    cold: [],
    checked: [],
    small: [],
    unchanged: [],
    edited: [],
  };
  for (let round = 0; round < ROUNDS; round++) {
    samples.tsc.push(measure(large.root, [TSC, "--noEmit"], () => ""));
    samples.cold.push(large.cold());
    samples.checked.push(large.checked());
    samples.small.push(small.cold());
    for (let turn = 0; turn < 7; turn++) {
      samples.node.push(measure(large.root, ["-e", "0"], () => ""));
      samples.unchanged.push(large.unchanged());
    }
    for (let turn = 0; turn < 3; turn++) samples.edited.push(large.edited());
  }
  samples.watched = await large.watched(21);

  const time = (name) => median(samples[name].map((sample) => sample.time));
  const memory = (name) => median(samples[name].map((sample) => sample.memory));
  const cases = {
    node: "`node -e 0`",
    tsc: "`tsc --noEmit`",
    cold: "Cold",
    checked: "`generate --check`, with no cache",
    small: `Cold, ${small.classes} classes`,
    unchanged: "No change",
    edited: "One edit",
    watched: "One edit, in watch mode",
  };
  printTable(
    `Generator, ${CLASSES} classes`,
    ["Case", "Time, ms", "Peak memory, MB"],
    Object.entries(cases).map(([name, title]) => [title, time(name), memory(name)]),
  );
  const goals = [
    ["Cold, against `tsc`", time("cold") / time("tsc"), 2.5, "x"],
    ["`generate --check` with no cache, against `tsc`", time("checked") / time("tsc"), 2, "x"],
    ["Cold, peak memory", memory("cold"), 600, " MB"],
    ["No change, against `node -e 0`", time("unchanged") / time("node"), 2.5, "x"],
    ["One edit, against `tsc`", time("edited") / time("tsc"), 0.3, "x"],
    ["One edit, in watch mode", time("watched"), 100, " ms"],
    ["Ten times the classes, time", time("cold") / time("small"), 12, "x"],
    ["Ten times the classes, memory", memory("cold") / memory("small"), 12, "x"],
  ];
  printTable(
    "Generator, against its goals for 1,000 classes",
    ["Case", "Measured", "At most", "Met"],
    goals.map(([title, value, goal, unit]) => {
      const shown = value.toFixed(unit === "x" ? 2 : 0);
      return [title, shown + unit, goal + unit, value <= goal ? "yes" : "no"];
    }),
  );
}
