// Drives the inspector's store in Node, through the handles that its rows would have.
import fs from "node:fs";
import { untagged } from "../../runtime/internal.js";
import { createProject, REPOSITORY } from "../support/project.js";
import { oncePerWorker } from "../support/shared.js";

const MODULES = [
  "store",
  "schema",
  "members",
  "nodes",
  "entries",
  "lenses",
  "edits",
  "stored-edits",
  "duplicate",
];

export const game = await oncePerWorker("inspector store", async () => {
  const sources = MODULES.map((name) => `${REPOSITORY}editor/inspector/store/${name}.ts`);
  const project = createProject({
    "game.ts": fs.readFileSync(new URL("fixtures/entries.ts", import.meta.url), "utf8"),
    "entry.js": [...sources, "reflectory", "./game.js", "./generated/index.js"]
      .map((path) => `export * from ${JSON.stringify(path)};`)
      .concat(`export { widgets } from "./generated/editor/index.js";`)
      .join("\n"),
  });
  const { diagnostics } = await project.generate();
  if (diagnostics.length > 0) throw new Error(JSON.stringify(diagnostics));
  return project.load("entry.js", { conditions: ["reflectory-source"] });
});

/** The handle of a union's present member. */
function memberOf(handle) {
  const { registry } = game;
  const { oneOf } = handle.node;
  const member = oneOf.memberOfData(registry, handle.values[0]);
  return handle.part(game.nodeOf(member.shape, false), {
    lens: {
      id: `|${member.tag}`,
      get: (whole) =>
        whole !== undefined && oneOf.mayBeOf(registry, member, whole) ? untagged(whole) : undefined,
      set: (_, part) => oneOf.tagIfNeeded(registry, member, part),
    },
  });
}

/** The handle of a collection's rows. */
export function rows(handle) {
  const { node, store } = handle;
  if (node.shape === "oneOf") return rows(memberOf(handle));
  if (node.shape === "value")
    return handle.part(store.schema.stored(node.type), { lens: game.BY_TIME });
  return node.container === "record"
    ? handle.part(node, { lens: game.pairsLens(node.key) })
    : handle;
}

/** One step down: to a member by its key, or to a row by its index. An entry of a map has "key" and "value". */
function step(handle, key) {
  if (handle.node.shape === "oneOf") return step(memberOf(handle), key);
  if (handle.node.shape === "pair") {
    const [node, index] = key === "key" ? [handle.node.key, 0] : [handle.node.of, 1];
    return handle.part(node, { lens: game.itemLens(index) });
  }
  if (typeof key === "string") return game.members(handle).find(([row]) => row.key === key)[1];
  if (handle.node.type?.includes("Vec3") || handle.node.shape === "tuple")
    return handle.part(handle.node.items?.[key] ?? {}, { lens: game.itemLens(key) });
  const list = rows(handle);
  const ids = game.commonIds(list.values).map((each) => each[key]);
  const node = list.node.shape === "map" ? { ...list.node, shape: "pair" } : list.node.of;
  return list.part(node, { lens: game.entryLens(list.values, ids), item: true });
}

/** A store on `targets`, wired as `mountInspector` wires it. */
export function inspect(targets, { objects, persist } = {}) {
  const store = new game.Store(new game.Schema(game.registry, game.widgets), { objects });
  const edits = new game.Edits(store);
  const stored = persist && new game.StoredEdits(edits, persist);
  store.select(targets);
  if (stored) (store.onRefresh = () => stored.restore(targets))();
  store.listener = (done, isUndone) => done && edits.follow(done, isUndone);
  const look = () => (store.refresh(), targets.forEach((target) => store.read(target)));
  const at = (...path) => (look(), path.reduce(step, store.root));
  return {
    store,
    edits,
    stored,
    /** Does what the panel does ten times a second. */
    look,
    at,
    set: (path, value) => at(...path).edit(() => value),
    /** Changes a copy of a collection's rows, as its buttons do. */
    change: (path, update) =>
      rows(at(...path)).edit((old) => {
        const list = [...old];
        update(list);
        return list;
      }),
  };
}
