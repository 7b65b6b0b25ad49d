// test/frozen/bindings-6 has a game whose index lists single built-in types, and files that it saved.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, REPOSITORY } from "../support/project.js";

const project = createProject({
  "entry.js": `export * from "reflectory"; export * from "./generated/index.js";`,
});
fs.cpSync(path.join(REPOSITORY, "test/frozen/bindings-6"), project.root, { recursive: true });

test("the bindings compile", () => {
  expect(compile(project)).toBe("");
});

test.each([
  ["fromJson", "lamp.json", "utf8"],
  ["fromBinary", "lamp.bin", null],
])("%s opens the file whole", async (load, file, encoding) => {
  const game = await project.load("entry.js");
  const saved = fs.readFileSync(project.path(file), encoding);
  expect({ ...game[load](game.registry, saved, { onWarning: expect.unreachable }) }).toStrictEqual({
    size: new game.Vec2(2, 3),
    position: new game.Vec3(1, 2, 3),
    margins: new game.Vec4(1, 2, 3, 4),
    rotation: new game.Quat(0, 1, 0, 0),
    light: { tint: new game.Color(1, 0.5, 0, 1) },
  });
});
