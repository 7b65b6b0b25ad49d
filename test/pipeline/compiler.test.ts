import fc from "fast-check";
import { expect, test } from "vitest";
import { loadKit } from "./support.js";

const k = await loadKit();

const TYPES = [
  "Draw",
  "DrawWithDepth",
  "Gain",
  "BrightPass",
  "Blur",
  "Combine",
  "Outline",
  "Split",
  "Halves",
];
const Connection = k.bloom().drafts.open().get("pipeline").connections[0].constructor;
const { registry } = k.chain().drafts.expander.library;

/** Stages in any order, and a stream of numbers that choose their sources. */
const recipes = fc.tuple(
  fc.array(fc.constantFrom(...TYPES), { minLength: 1, maxLength: 14, size: "max" }),
  fc.infiniteStream(fc.nat(1000)),
);

/** A sound graph reads only earlier outputs of the right kind. Any other reads anything, or nothing. */
function graphOf([types, numbers], isSound: boolean) {
  const pick = (list) => list[numbers.next().value % list.length];
  const stages = types.map((type) => new k[type]());
  const [scene, ...nodes] = k.liveGraph(registry, k.make(k.Pipeline, { stages })).nodes.values();
  const connections = nodes.flatMap((node, at) =>
    node.inputs.map(({ name, kind }) => {
      const all = [scene, ...(isSound ? nodes.slice(0, at) : nodes)].flatMap(({ stage, outputs }) =>
        outputs.map((port) => ({
          from: stage ?? null,
          output: (stage ? "" : "scene.") + port.name,
          port,
        })),
      );
      const fitting = all.filter(({ port }) => port.kind === kind).slice(-4);
      const { from, output } = pick(isSound ? fitting : [...all, { from: null, output: "" }]);
      const [to, input] = node.stage ? [node.stage, name] : [null, "screen.frame"];
      return k.make(Connection, { from, output, to, input });
    }),
  );
  const shuffled = stages.map((stage) => [numbers.next().value, stage]).sort((a, b) => a[0] - b[0]);
  return k.liveGraph(
    registry,
    k.make(k.Pipeline, { stages: shuffled.map(([, it]) => it), connections }),
  );
}

/** Draws frames as a host does, on targets that remember what was last drawn to them. Gives how many it made. */
function draw(plan): number {
  let made = 0;
  const targets = new k.Targets(() => (made++, { holds: [] }), String);
  const read = (port) => {
    const slot = targets.slotOf(port);
    if (!k.isBackground(port)) expect(slot.target.holds).toContain(port);
    return slot;
  };
  const counts = [0, 1].map(() => {
    targets.startFrame();
    for (const step of plan.steps) {
      const slot = targets.take(k.specOf(step, plan));
      slot.target.holds = step.node.outputs.filter((port) => !k.isBackground(port));
      const inputs = [...step.inputs.values()].flatMap((port) => read(port) ?? []);
      expect(inputs).not.toContain(slot);
      targets.hold(slot, slot.target.holds, plan);
      for (const each of [slot, ...inputs]) targets.release(each);
    }
    read(plan.screen);
    return made;
  });
  expect(counts[1]).toBe(counts[0]);
  return made;
}

/** The fewest targets that a plan's order allows: for each kind of target, the most that are live at once. */
function fewest({ steps, screen, reads }): number {
  const most = new Map();
  for (const at of steps.keys()) {
    const needed = [screen, ...steps.slice(at).flatMap(({ inputs }) => [...inputs.values()])];
    const isLive = ({ node }, index) =>
      index === at || needed.some((port) => port.node === node.key && !k.isBackground(port));
    const specs = steps
      .slice(0, at + 1)
      .filter(isLive)
      .map((step) => JSON.stringify(k.specOf(step, { reads })));
    for (const spec of specs)
      most.set(spec, Math.max(most.get(spec) ?? 0, specs.filter((it) => it === spec).length));
  }
  return [...most.values()].reduce((sum, count) => sum + count, 0);
}

test("a sound graph runs exactly what reaches the screen, in order, in few targets", () => {
  const property = fc.property(recipes, (recipe) => {
    const graph = graphOf(recipe, true);
    const plan = k.compile(graph);
    const reached = new Set([k.SCREEN_NODE]);
    for (const key of reached) {
      for (const { from, to } of graph.connections) {
        if (to.node === key && !k.isBackground(from)) reached.add(from.node);
      }
    }
    const keys = plan.steps.map(({ node }) => node.key);
    expect([...keys, k.SCREEN_NODE].sort()).toEqual([...reached].sort());
    for (const { from, to } of graph.connections.filter((each) => reached.has(each.to.node))) {
      const at = keys.indexOf(to.node);
      expect(at < 0 ? plan.screen : plan.steps[at].inputs.get(to.name)).toBe(from);
    }
    expect(graph.faults.filter(({ isError }) => isError)).toEqual([]);
    expect(draw(plan)).toBeLessThanOrEqual(fewest(plan));
    const all = k.compile(graph, "all");
    expect(all.steps).toHaveLength(graph.nodes.size - 1);
    draw(all);
  });
  fc.assert(property, { seed: 22, numRuns: 150 });
});

test("any graph compiles to steps without a fault, each of which finds its inputs whole", () => {
  const property = fc.property(recipes, (recipe) => {
    const graph = graphOf(recipe, false);
    for (const plan of [k.compile(graph), k.compile(graph, "all")]) {
      for (const { node, inputs } of plan.steps) {
        expect(graph.faulty).not.toContain(node.key);
        expect([...inputs.values()].map(({ kind }) => kind)).toEqual(
          node.inputs.map(({ kind }) => kind),
        );
      }
      expect(plan.screen.kind).toBe("color");
      draw(plan);
    }
  });
  fc.assert(property, { seed: 22, numRuns: 150 });
});
