// The sample game's garden, in the level editor, on a copy. `test/game/` plays its production build.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useEditor } from "../editor/support.js";
import { createProject, REPOSITORY, tsconfig } from "../support/project.js";
import { drawSeldom } from "../support/shared.js";

const project = createProject({
  "tsconfig.json": tsconfig({ lib: ["es2023", "dom"], experimentalDecorators: true }),
});
for (const name of ["three", "@types/three", "@dimforge/rapier3d-compat"]) project.link(name);
for (const name of ["sample-game", "generated", "reflectory.config.json", ".prettierrc.json"]) {
  const filter = (file: string): boolean => path.basename(file) !== "build";
  fs.cpSync(path.join(REPOSITORY, name), project.path(name), { recursive: true, filter });
}
const session = useEditor(project);

test("the wisp is edited and saved with no interpreter, and Play runs it with those values", async () => {
  const { ui } = session;
  const { page } = ui;
  page.setDefaultTimeout(100_000);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));

  await ui.menu("File", "Open…");
  await ui.pick("garden");
  await ui.entity("Wisp").click();
  await ui.type(ui.field("Wisp", "Radius"), "2.75");
  await ui.type(ui.field("Wisp", "Home y"), "2");
  await ui.save();
  const { objects } = JSON.parse(project.read("sample-game/content/garden.json"));
  expect(objects.find(({ $type }) => $type === "Wisp")).toMatchObject({
    radius: 2.75,
    home: [0, 2, 0],
  });

  await ui.button("Add component").click();
  await page.locator(".picker").getByRole("option", { name: /^Wisp/ }).waitFor();
  await page.keyboard.press("Escape");
  expect(requests.filter((url) => /pyodide|\.py$/.test(url))).toEqual([]);

  // The script ends within `play`, so this line is one more of that method's.
  const script = project.read("sample-game/content/scripts/wisp.py");
  const body = `${script}        print("wisp", self.radius, self.home.y)\n`;
  await page.route("**/wisp.py", (route) => route.fulfill({ body }));
  const played = page.waitForEvent("console", (message) => message.text().startsWith("wisp"));
  await page.evaluate(drawSeldom);
  await ui.button("Play").click();
  expect((await played).text()).toBe("wisp 2.75 2.0");
  const elsewhere = requests.filter(
    (url) => url.startsWith("http") && !url.startsWith(session.server.url.origin),
  );
  expect([...elsewhere, ...session.errors]).toEqual([]);
});
