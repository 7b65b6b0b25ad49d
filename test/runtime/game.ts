import fs from "node:fs";
import { expect } from "vitest";
import { createProject, type Files } from "../support/project.js";

/**
 * Generates bindings for a fixture and loads it. The result has the fixture's exports and the
 * runtime's, and the runtime's functions again with the registry already given.
 */
export async function loadGame(fixture: string, files: Files = {}, packages: string[] = []) {
  const project = createProject({
    "game.ts": fs.readFileSync(new URL(`fixtures/${fixture}.ts`, import.meta.url), "utf8"),
    "entry.ts": `export * from "reflectory";
      export * from "./game.js";
      export * from "./generated/index.js";`,
    ...files,
  });
  for (const name of packages) project.link(name);
  expect((await project.generate()).diagnostics).toEqual([]);
  const game = await project.load("entry.ts");
  const { registry } = game;
  return {
    ...game,
    project,
    save: (value, options?) => game.toJson(registry, value, options),
    load: (text, options?) => game.fromJson(registry, text, options),
    pack: (value, options?) => game.toBinary(registry, value, options),
    unpack: (bytes, options?) => game.fromBinary(registry, bytes, options),
    copy: (value) => game.clone(registry, value),
    get: (object) => game.getParameters(registry, object),
    set: (object, parameters) => game.setParameters(registry, object, parameters),
    /** Gives the value with the warnings. */
    open(text, options?) {
      const warnings = [];
      const onWarning = (warning) => warnings.push(warning);
      return [game.fromJson(registry, text, { ...options, onWarning }), warnings];
    },
    /** The problems of the one `ReflectError` that `action` must throw, as `path: message`. */
    problems(action) {
      try {
        action();
      } catch (error) {
        expect(error).toBeInstanceOf(game.ReflectError);
        return error.problems.map(({ path, message }) => `${path}: ${message}`);
      }
      throw new Error("Nothing was thrown");
    },
  };
}

export function make(Class, fields = {}) {
  return Object.assign(new Class(), fields);
}

/** `text` after `change` has edited its first row, or the document. */
export function edit(text, change) {
  const document = JSON.parse(text);
  change(document.objects[0], document);
  return JSON.stringify(document);
}
