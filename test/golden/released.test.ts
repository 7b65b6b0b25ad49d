// test/frozen/bindings-1 has projects with the bindings that the first release generated for them,
// and bindings-2 and -3 have those of the later contracts for the same sources. Each project gets them as
// `contract-1/` and so on, beside today's `generated/`, so that all bind the same classes.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { signature } from "../../editor/inspector/store/nodes.js";
import { Schema } from "../../editor/inspector/store/schema.js";
import { contentSchema } from "../../project/content/json-schema.js";
import { fullFields, fullStoredShape, inSourceOrder } from "../../runtime/internal.js";
import { createInspection } from "../../world/authoring/inspect.js";
import { compile } from "../support/compile.js";
import { createProject, REPOSITORY, TestProject, tsconfig } from "../support/project.js";
import { generateCleanly, STRICTEST } from "./golden.js";
import { recordingBuilder, shownBy } from "./recording-builder.js";

const FROZEN = path.join(REPOSITORY, "test/frozen");
const CONTRACTS = ["contract-1", "contract-2", "contract-3"];

const ENTRY = `export * from "reflectory";
  export * from "reflectory/cvars";
  export * from "reflectory/world";
  export * as source from "./src/MAIN.js";
  import { registry as registry1 } from "./contract-1/index.js";
  import { widgets as widgets1 } from "./contract-1/editor/index.js";
  import { registry as registry2 } from "./contract-2/index.js";
  import { widgets as widgets2 } from "./contract-2/editor/index.js";
  import { registry as registry3 } from "./contract-3/index.js";
  import { widgets as widgets3 } from "./contract-3/editor/index.js";
  import { registry } from "./generated/index.js";
  import { widgets } from "./generated/editor/index.js";
  export const bindings = {
    "contract-1": { registry: registry1, widgets: widgets1 },
    "contract-2": { registry: registry2, widgets: widgets2 },
    "contract-3": { registry: registry3, widgets: widgets3 },
    today: { registry, widgets },
  };`;

const OPTIONS = {
  types: {},
  classes: { paths: { "@game/*": ["./src/*"] } },
  names: { module: "preserve", allowImportingTsExtensions: true },
  kit: { noEmit: false, declaration: true, rootDir: ".", outDir: "dist" },
  game: {},
};

function frozenProject(name): TestProject {
  const files = new TestProject(FROZEN).snapshot(`bindings-1/${name}`);
  const project = createProject({
    ...files,
    // Earlier indexes have every built-in type. This gives them to today's too.
    "src/trigger.ts": `export { TriggerRef } from "reflectory";`,
    "tsconfig.json": tsconfig({ ...STRICTEST, ...OPTIONS[name] }),
  });
  for (const [at, contract] of CONTRACTS.entries()) {
    const frozen = path.join(FROZEN, `bindings-${at + 1}`, name, "generated");
    fs.cpSync(frozen, project.path(contract), { recursive: true });
  }
  return project;
}

/** The package `kit` is compiled once, with its released bindings, as it would have been published. */
const kit = frozenProject("kit");
let kitCompilation;
beforeAll(() => {
  kitCompilation = compile(kit);
});

async function open(name) {
  const project = frozenProject(name);
  if (name === "game") {
    for (const file of ["package.json", "dist", "generated/model.json"]) {
      const installed = project.path(`node_modules/@acme/kit/${file}`);
      fs.cpSync(kit.path(file), installed, { recursive: true });
    }
  }
  const compilation = name === "kit" ? kitCompilation : compile(project);
  await generateCleanly(project);
  project.write({ "entry.js": ENTRY.replace("MAIN", name === "kit" ? "index" : "main") });
  return { project, compilation, ...(await project.load("entry.js")) };
}

/** A registry's shapes as plain data. An object type is written out where it is first met. */
function shapesOf({ registry, widgets }) {
  const met = [];
  const fields = (all) =>
    all.map(({ name, shape, absent, descriptor: { tooltip } }) => [
      name,
      plain(shape),
      absent,
      tooltip,
    ]);
  const object = (codec) =>
    met.includes(codec)
      ? met.indexOf(codec)
      : met.push(codec) && fields(inSourceOrder(codec.fields));
  const plain = (part) => {
    if (!Array.isArray(part)) return part;
    const [name, first, options] = part;
    if (name === "choice") return [name, first.saved];
    if (name === "object") return [name, object(first())];
    if (name === "union") return [name, first().tag.name, first().codecs.map(object)];
    if (name === "tuple") return [name, first.map(plain), options];
    if (name === "value")
      return [name, first, plain(fullStoredShape(registry.value(first), widgets))];
    return part.map(plain);
  };
  return [...registry.classes()].map((each) => [each.id, fields(fullFields(each, widgets))]);
}

/** Each call that a builder gets, in order and with its arguments. An object type's follow its first mention. */
function callsOf(start) {
  const [calls, met] = [[], [start]];
  const plain = (part) => {
    if (typeof part === "function")
      return met.includes(part) ? met.indexOf(part) : met.push(part) - 1;
    return part;
  };
  // Which rows need an `initial` is the scanner's finding, and no part of a contract.
  const options = (all) =>
    Object.entries(all ?? {})
      .filter(([name]) => name !== "initial")
      .map(([name, value]) => [name, typeof value === "function" || value]);
  const record = (method, parts) => {
    if (method === "field") return [parts[0], parts[1], options(parts[2]).toSorted()];
    return method === "button" ? [parts[0], parts[2]] : parts.map(plain);
  };
  const builder = new Proxy(
    {},
    {
      get:
        (_, method) =>
        (...parts) =>
          calls.push([method, ...record(method, parts)]),
    },
  );
  for (const rows of met) calls.push(rows(builder));
  return calls;
}

const opened = {};
const openOnce = (name) => (opened[name] ??= open(name));

const CASES = CONTRACTS.flatMap((contract) => Object.keys(OPTIONS).map((name) => [contract, name]));

describe.each(CASES)("the %s bindings of %s", (contract, name) => {
  let api, released, today, objects;
  beforeAll(async () => {
    api = await openOnce(name);
    ({ [contract]: released, today } = api.bindings);
    objects = [...released.registry.classes()]
      .filter(({ id, create }) => create && !id.startsWith("reflectory:"))
      .map((binding) => binding.create());
    expect(objects.length).toBeGreaterThan(1);
  });

  test("compile under the strictest settings", () => {
    expect(api.compilation).toBe("");
  });

  test.each([
    ["toJson", "fromJson"],
    ["toBinary", "fromBinary"],
  ])("give with %s what today's give, and load it", (save, load) => {
    const saved = api[save](released.registry, objects);
    expect(saved).toEqual(api[save](today.registry, objects));
    expect(api[load](released.registry, saved, { onWarning: expect.unreachable })).toEqual(
      api[load](today.registry, saved),
    );
  });

  test("clone, and have today's parameters", () => {
    for (const object of objects) {
      const copy = api.clone(released.registry, object);
      const parameters = api.getParameters(today.registry, object);
      api.setParameters(released.registry, copy, parameters);
      expect(api.getParameters(released.registry, copy).map(Object.entries)).toEqual(
        parameters.map(Object.entries),
      );
    }
  });

  test("yield today's shapes", () => {
    expect(shapesOf(released)).toEqual(shapesOf(today));
  });

  test("give the inspector today's rows", () => {
    const rows = ({ registry, widgets }) =>
      objects
        .flatMap((object) => new Schema(registry, widgets).rows(registry.of(object).id))
        .map(({ label, node, press }) => [label, signature(node), Boolean(press)]);
    expect(rows(released)).toEqual(rows(today));
  });

  test("have today's widgets, and give today's JSON Schema", () => {
    const shown = ({ widgets }) =>
      [...widgets.values()].map((each) => each.stored?.(recordingBuilder()) ?? shownBy(each));
    expect(shown(released)).toEqual(shown(today));
    const told = ({ widgets }) =>
      [...widgets.values()].map((each) => [
        ["id", "name", "label", "tooltip", "widget"].map((key) => each[key]),
        callsOf(each.rows ?? each.stored),
      ]);
    expect(told(released)).toEqual(told(today));
    const schema = ({ registry, widgets }) => JSON.stringify(contentSchema(registry, widgets));
    expect(schema(released)).toBe(schema(today));
  });
});

test.each([
  ["contract-1", true],
  ["contract-2", false],
  ["generated", false],
])(
  "a game with the bindings in %s/ ships the adapter for contract 1: %s",
  async (folder, ships) => {
    const { project } = await openOnce("types");
    const contents = `export * from "reflectory"; export * from "./${folder}/index.js";`;
    const { metafile } = await build({
      stdin: { contents, resolveDir: project.root },
      bundle: true,
      format: "esm",
      metafile: true,
      write: false,
    });
    const shipped = Object.entries(Object.values(metafile.outputs)[0].inputs);
    expect(
      shipped.some(
        ([file, { bytesInOutput }]) => file.includes("bindings/contract-1") && bytesInOutput > 0,
      ),
    ).toBe(ships);
  },
);

describe.each([...CONTRACTS, "today"])("a game's %s bindings, with a released package", (which) => {
  let api, registry;
  beforeAll(async () => {
    api = await openOnce("game");
    ({ registry } = api.bindings[which]);
  });

  test("declare its cvars", () => {
    const cvars = api.createCvars(registry);
    cvars.get("video.fov").value = 100;
    expect(api.source.Video.fov).toBe(100);
  });

  test("let the check of content find an asset, however deep it is held", () => {
    const assets = [];
    const found = { asset: (_, id, type) => assets.push(`${type} ${id}`) };
    const inspect = createInspection(registry, api.bindings[which].widgets);
    const fields = {
      sounds: ["hum"],
      beam: { split: [{ cookie: "bars" }] },
      marks: { 1: ["soot", null] },
    };
    for (const $type of ["@acme/kit:Lamp", "Torch"]) {
      inspect({ $type, ...fields }, [], found);
      expect(assets.splice(0)).toEqual(["sound hum", "texture bars", "texture soot"]);
    }
  });

  test("let a world forget a destroyed entity, however deep it is held", () => {
    const drafts = api.editContent(registry, {});
    drafts.create("level", new api.Scene());
    const world = api.createGame(api.openContent(registry, drafts.files())).load("level");
    const [holder, target] = ["holder", "target"].map((each) => world.add(new api.Entity(each)));
    const beam = (to) => ({ cookie: "", target: to, split: [] });
    const fields = (to) => ({
      beam: { ...beam(null), split: [beam(to)] },
      marks: { 1: new api.source.Decal("a", to) },
      lit: to ? [to, holder] : [holder],
    });
    const lamps = [new api.source.Lamp(), new api.source.Torch()];
    for (const lamp of lamps) holder.add(Object.assign(lamp, fields(target)));
    world.destroy(target);
    world.step(16);
    for (const { beam, marks, lit } of lamps) expect({ beam, marks, lit }).toEqual(fields(null));
  });
});
