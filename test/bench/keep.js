// Times the Vite plugin's route, from the request of the Keep button until the file is written.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { createServer } from "vite";
import { reflectory } from "../../dist/integrations/vite/index.js";
import { gameFiles } from "./generator-workload.js";
import { createProject, generate, median, printTable } from "./support.js";

const CLASSES = Number(process.env.BENCH_CLASSES ?? 1000);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const HERO = `import { component, persistent } from "reflectory";

@component
export class Hero {
  @persistent jump = 400;
  @persistent steps = [0];
}
`;

export async function run() {
  const root = createProject({ ...gameFiles(CLASSES), "src/hero.ts": HERO });
  generate(root);
  const server = await createServer({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [reflectory()],
    server: { host: "127.0.0.1", port: 0 },
  });
  await server.listen();
  const { origin } = new URL(server.resolvedUrls.local[0]);
  const route = `${origin}/@reflectory/keep`;
  const [, token] = /token": "(.*?)"/.exec(await (await fetch(`${route}.js`)).text());
  const time = async (changes, written) => {
    const start = performance.now();
    const headers = { origin, "x-reflectory-token": token };
    const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(changes) });
    const answer = await response.text();
    const elapsed = performance.now() - start;
    if (!response.ok || !fs.readFileSync(path.join(root, "src/hero.ts"), "utf8").includes(written))
      throw new Error(answer);
    // A person tunes for a while before the next press. Meanwhile the plugin generates, and writes its cache.
    await pause(5000);
    return elapsed;
  };
  const rowOf = async (name, field, valueAt) => {
    const times = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const value = valueAt(round);
      const written = `${field} = ${JSON.stringify(value).replaceAll(",", ", ")};`;
      times.push(await time([{ class: "Hero", field, value }], written));
    }
    const slowest = Math.max(...times);
    return [name, median(times), slowest, 1000, slowest < 1000 ? "yes" : "no"];
  };
  const opening = await time([], "");
  const rows = [
    ["Loading the compiler, when the panel opens", opening, opening, "", ""],
    await rowOf("A number", "jump", (round) => round),
    await rowOf("A longer list, which is scanned again", "steps", (round) =>
      Array(round + 1).fill(0),
    ),
  ];
  await server.close();
  printTable(
    `Keep, ${CLASSES} classes`,
    ["Case", "Median, ms", "Slowest, ms", "At most", "Met"],
    rows,
  );
}
