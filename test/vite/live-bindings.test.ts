import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { Generation } from "../../integrations/vite/generation.js";
import { LiveBindings } from "../../integrations/vite/live-bindings.js";
import { viteProject } from "./support.js";

test("changes are passed on in the order in which they came, though one comes during a run", async () => {
  const marked = (name: string) => `import { component, persistent } from "reflectory";
    @component export class ${name} { @persistent open = false; }`;
  const project = viteProject({ "src/door.ts": marked("Door"), "src/gate.ts": marked("Gate") });
  const server = await createServer({
    root: project.root,
    configFile: false,
    logLevel: "silent",
    server: { middlewareMode: true, ws: false, watch: null },
  });
  const live = new LiveBindings(new Generation({ cwd: project.root }), server);
  onTestFinished(async () => {
    await live.generation.session.close();
    await server.close();
  });
  await live.generate();

  const passed = [];
  const change = (file: string) => live.changed(project.path(file)).then(() => passed.push(file));
  const first = change("src/door.ts");
  // The first change's run starts on the next tick.
  await Promise.resolve();
  await Promise.all([first, change("src/gate.ts")]);
  expect(passed).toEqual(["src/door.ts", "src/gate.ts"]);
});
