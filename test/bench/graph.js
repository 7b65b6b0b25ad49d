// Whether the editor's graph panel keeps up with the frame rate, in a graph of 100 nodes.
import fs from "node:fs";
import { documentText } from "../editor/document.js";
import { withEditor } from "./editor-page.js";
import { createProject, median, printTable, quantile, REPOSITORY } from "./support.js";

const [STAGES, FRAMES] = [98, 180];

/** Seven chains of blurs and combines. Each combine also reads the chain before its own. */
function pipelineText() {
  const CHAINS = 7;
  const link = (index) => (index < 0 ? null : { $ref: `s${index}` });
  const stages = [];
  const connections = [];
  const connect = (from, to, input) =>
    connections.push({
      $id: `c${connections.length}`,
      $type: "reflectory:Connection",
      from: link(from),
      output: from < 0 ? "scene.color" : "frame",
      to: link(to),
      input,
    });
  for (let index = 0; index < STAGES; index++) {
    const combines = index >= CHAINS && index % 3 !== 0;
    stages.push({ $id: `s${index}`, $type: combines ? "Combine" : "Blur" });
    connect(index - CHAINS, index, combines ? "base" : "frame");
    if (combines) connect(index - CHAINS - 1, index, "glow");
  }
  connect(STAGES - 1, -1, "screen.frame");
  const links = (rows) => rows.map(({ $id }) => ({ $ref: $id }));
  const root = { stages: links(stages), connections: links(connections) };
  return documentText("look", [
    { $id: "p", $type: "reflectory:Pipeline", ...root },
    ...stages,
    ...connections,
  ]);
}

/**
 * Runs in the page. It moves the pointer once in each frame, and gives the times between the frames.
 * `moves` is checked to have followed the pointer in each.
 */
async function drag({ presses, moves, frames }) {
  const frame = () => new Promise(requestAnimationFrame);
  const target = document.querySelector(presses);
  const { left, top } = target.getBoundingClientRect();
  const send = (type, step) => {
    const at = { clientX: left + 2 + 60 * Math.sin(step / 9), clientY: top + 2 + step / 2 };
    const event = { bubbles: true, cancelable: true, view: window, buttons: 1, ...at };
    target.dispatchEvent(new MouseEvent(type, event));
  };
  const place = () => JSON.stringify(document.querySelector(moves).getBoundingClientRect());
  send("mousedown", 0);
  for (let step = 1; step <= 4; step++) send("mousemove", step);
  await frame();
  const [times, places] = [[], new Set()];
  for (let step = 5, last = await frame(); times.length < frames; step++) {
    send("mousemove", step);
    const now = await frame();
    times.push(now - last);
    last = now;
    places.add(place());
  }
  if (places.size < frames * 0.9) throw new Error(`${moves} did not follow the pointer`);
  const start = performance.now();
  send("mouseup", frames + 4);
  await frame();
  await new Promise((done) => setTimeout(done));
  return { times, drop: performance.now() - start };
}

export async function run() {
  const root = createProject({
    "src/bloom.ts": fs.readFileSync(`${REPOSITORY}/sample-game/rendering/bloom.ts`),
    "content/look.json": pipelineText(),
  });
  const rows = [];
  await withEditor(root, async (ui) => {
    const { page } = ui;
    await ui.tab("Pipelines");
    await ui.tile("look").dblclick();
    await ui.button("Lay out").click();
    const node = `.node[aria-label="Combine 20"]`;
    for (const [name, presses, moves, keys] of [
      ["One node", node, node],
      ["A new connection", `${node} .source`, ".flow g:last-child"],
      ["All nodes", node, node, "Control+a"],
      ["The view", ".flow", node],
    ]) {
      await ui.button("Show all").click();
      if (keys) await page.keyboard.press(keys);
      // The nodes' pictures are drawn once the editor is idle.
      await page.waitForTimeout(500);
      const { times, drop } = await page.evaluate(drag, { presses, moves, frames: FRAMES });
      const late = times.filter((time) => time > 25).length;
      rows.push([name, median(times), quantile(times, 0.9), `${late} of ${FRAMES}`, drop]);
    }
  });
  const head = ["Dragging", "Median frame", "90th percentile", "Late frames", "Letting go"];
  printTable(`A graph of ${STAGES + 2} nodes, in ms`, head, rows);
}
