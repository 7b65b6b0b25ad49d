// The ways in which people change a level's files. Each takes the same edits.
import { seeded } from "../../world/support.js";
import { gameOf, SHIFT } from "./game.js";
import type { Code } from "./model.js";

/** `editor` edits drafts, `script` loads and calls `toJson`, and `export` saves a graph that was never loaded. */
export type ToolName = "editor" | "script" | "export";

function storedValue(code: Code, field: string, value, refer, stack, map) {
  if (field === code.step) return value + SHIFT;
  if (field === "target") return value && refer(value);
  if (field === "pair" || field === "friends") return value.map(refer);
  if (field === "stock") return map(Object.entries(value));
  return field === "loot" ? value.map(stack) : value;
}

function editor(files, code: Code, seed: number) {
  const game = gameOf(code);
  const drafts = game.editContent(game.registry, files, { random: seeded(seed) });
  const idOf = (wanted: string) => {
    const [name, inner] = wanted.split("/");
    const pending = drafts.read("level").entities.map(({ $ref }) => $ref);
    for (const id of pending) {
      const row = drafts.read("level", id);
      if (row.name === name) return inner ? row.children[0].$ref : id;
      pending.push(...row.children.map(({ $ref }) => $ref));
    }
    throw new Error(`There is no ${wanted}`);
  };
  const gearOf = (name: string) => drafts.read("level", idOf(name)).components[0].$ref;
  const place = (parent: string, before?: string) => ({
    owner: parent ? idOf(parent) : undefined,
    before: before && idOf(before),
  });
  return {
    add: (name, parent) => drafts.add("level", game.entity(name, new game.Gear()), place(parent)),
    instantiate: (name, parent) =>
      drafts.set("level", drafts.instantiate("level", "tower", place(parent)), "name", name),
    remove: (name) => drafts.remove("level", [idOf(name)]),
    move: (name, parent, before) => drafts.move("level", idOf(name), place(parent, before)),
    revert: (name, field) => drafts.revert("level", gearOf(name), game.keyOf(field)),
    set(name, field, value) {
      const refer = (other) => ({ $ref: idOf(other) });
      const stack = (each) => ({ $type: "Stack", ...each });
      const stored = storedValue(code, field, value, refer, stack, (entries) => entries);
      drafts.set("level", field === "tag" ? idOf(name) : gearOf(name), game.keyOf(field), stored);
    },
    /** An edit that changes nothing has a file written as `migrate` writes it. */
    migrate() {
      drafts.set("level", idOf("left"), "name", "left");
      if (files["tower.json"]) drafts.set("tower", drafts.read("tower").root.$ref, "name", "tower");
    },
    save: () => drafts.files(),
  };
}

function script(files, code: Code, isExport: boolean) {
  const game = gameOf(code);
  const scene = game.fromJson(game.registry, files["level.json"]);
  const listOf = (name: string) => (name ? find(name)[0].children : scene.entities);
  const find = (name: string, list = scene.entities) => {
    for (const entity of list) {
      const found = entity.name === name ? [entity, list] : find(name, entity.children);
      if (found) return found;
    }
  };
  const remove = (name: string) => {
    const [entity, list] = find(name);
    return list.splice(list.indexOf(entity), 1)[0];
  };
  return {
    add(name, parent) {
      listOf(parent).push(game.entity(name, new game.Gear()));
    },
    remove,
    move(name, parent, before) {
      const [entity, list] = [remove(name), listOf(parent)];
      list.splice(before ? list.indexOf(find(before)[0]) : list.length, 0, entity);
    },
    set(name, field, value) {
      const [entity] = find(name);
      const stack = (each) => Object.assign(new game.Stack(), each);
      const stored = storedValue(
        code,
        field,
        value,
        (other) => find(other)[0],
        stack,
        (entries) => new Map(entries),
      );
      (field === "tag" ? entity : entity.components[0])[game.keyOf(field)] = stored;
    },
    migrate() {},
    save: () => ({
      "level.json": game.toJson(game.registry, isExport ? game.clone(game.registry, scene) : scene),
    }),
  };
}

export function openTool(name: ToolName, files, code: Code, seed: number) {
  return name === "editor" ? editor(files, code, seed) : script(files, code, name === "export");
}

/** An empty level, and for the editor a prefab. */
export function firstFiles(name: ToolName) {
  const game = gameOf({ renamed: false });
  if (name !== "editor") return { "level.json": game.toJson(game.registry, new game.Scene()) };
  const drafts = game.level();
  drafts.create(
    "tower",
    new game.Prefab(game.entity("tower", new game.Gear(), game.entity("flag"))),
  );
  return drafts.files();
}
