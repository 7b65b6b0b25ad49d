// The editor as a user has it: under node_modules, in a project with no content and no worlds.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, REPOSITORY } from "../support/project.js";
import { useEditor } from "./support.js";

const manifest = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "package.json"), "utf8"));

function install(...peers: string[]) {
  const project = createProject({
    "game.ts": `import { component, persistent, Vec3 } from "reflectory";
    @component export class Spinner { @persistent axis = new Vec3(0, 1, 0); }`,
  });
  fs.unlinkSync(project.path("node_modules/reflectory"));
  for (const part of ["package.json", ...manifest.files]) {
    fs.cpSync(path.join(REPOSITORY, part), project.path(`node_modules/reflectory/${part}`), {
      recursive: true,
      filter: (file) => !file.includes("node_modules", REPOSITORY.length),
    });
  }
  for (const name of [...Object.keys(manifest.dependencies), ...peers]) {
    project.link(name);
  }
  const cli = project.path("node_modules/reflectory/dist/cli/main.js");
  return { project, cli };
}

describe("with its peers", () => {
  const { project, cli } = install("vite", "three", "dockview");
  const session = useEditor(project, { cli });

  test("it edits, plays and saves, with one copy of each module", async () => {
    const { ui } = session;
    await ui.button("New scene", ui.panel("Viewport")).click();
    await ui.name("first");
    await ui.create("Empty entity", "Top");
    await ui.addComponent("spinner");
    await ui.type(ui.field("Spinner", "Axis x"), "2");
    await ui.save();
    expect(project.read("content/first.json")).toContain(`"axis": [2, 1, 0]`);

    const scripts = new Set<string>();
    // A module under two URLs would be run twice. The page's calls to its server are no modules.
    ui.page.on("request", (request) => {
      if (request.resourceType() === "script") scripts.add(request.url());
    });
    await ui.page.reload();
    await ui.button("Play").click();
    await ui.button("Stop").click();
    const files = [...scripts].map((url) => path.normalize(new URL(url).pathname));
    expect(files).toContain("/node_modules/reflectory/dist/runtime/index.js");
    expect(files.filter((file, index) => files.indexOf(file) !== index)).toEqual([]);
    const read = async (url: string) => (await ui.page.request.get(url)).text();
    const code = (await Promise.all([...scripts].map(read))).join("\n");
    for (const name of ["ReflectError", "Entity", "Vec3"]) {
      const declaration = new RegExp(`\\b${name}\\d* = class\\b|^(export )?class ${name}\\b`, "gm");
      expect(code.match(declaration), name).toHaveLength(1);
    }
    // The package has hundreds of modules, which come in a few files.
    expect(files.length).toBeLessThan(100);
    expect(session.errors).toEqual([]);
  });
});

test("it says what to install", () => {
  const { project, cli } = install("vite");
  const { status, stderr } = project.node(cli, "editor", "--no-open");
  expect(stderr).toContain("npm install --save-dev three dockview");
  expect(status).toBe(2);
});
