import fs from "node:fs";
import type { BrowserContext } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { createProject, tsconfig, type Files, type TestProject } from "../support/project.js";
import { sharedBrowser, WEBGL } from "../support/shared.js";
import { documentText } from "./document.js";
import { drive } from "./driver.js";
import { serve } from "./serve.js";

const PATIENCE = 60_000;

export function fixture(name: string): string {
  return fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

export function gameProject(files: Files = {}): TestProject {
  return createProject({
    "game.ts": fixture("game.ts"),
    "editor.ts": fixture("editor.ts"),
    "reflectory.config.json": `{ "editor": "editor.ts" }`,
    "tsconfig.json": tsconfig({ lib: ["es2023", "dom"] }),
    ...files,
  });
}

/** Waits for what the page does in its own time. */
export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: PATIENCE });
}

/** A scene of entities, by their names, each with the rows of its components. */
export function sceneText(name: string, entities: Record<string, object[]>): string {
  const rows = Object.entries(entities).flatMap(([entity, parts]) => {
    const components = parts.map((part, index) => ({ $id: `${entity}${index}`, ...part }));
    const references = components.map(({ $id }) => ({ $ref: $id }));
    const row = { $id: entity, $type: "reflectory:Entity", name: entity, components: references };
    return [row, ...components];
  });
  const top = Object.keys(entities).map(($ref) => ({ $ref }));
  return documentText(name, [{ $id: "scene", $type: "reflectory:Scene", entities: top }, ...rows]);
}

/** A glTF file with one upright square, 2 m wide. */
export function panelModel(): Buffer {
  const corners = [-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0];
  const bytes = Buffer.from(new Float32Array(corners).buffer);
  const [byteLength, data] = [bytes.length, bytes.toString("base64")];
  const accessor = { bufferView: 0, componentType: 5126, count: 6, type: "VEC3" };
  return Buffer.from(
    JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ ...accessor, min: [-1, 0, 0], max: [1, 2, 0] }],
      bufferViews: [{ buffer: 0, byteLength }],
      buffers: [{ byteLength, uri: `data:application/octet-stream;base64,${data}` }],
    }),
  );
}

/** Runs in a page. A canvas then keeps its picture to be read. */
export function keepPictures(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(type, options) {
      return getContext.call(this, type, { ...options, preserveDrawingBuffer: true });
    },
  });
}

export interface Session {
  server: Awaited<ReturnType<typeof serve>>;
  ui: ReturnType<typeof drive>;
  /** The page's uncaught errors. */
  errors: string[];
  /** Opens the editor in another tab, which `ui` then drives. */
  openTab(): Promise<void>;
}

/** Runs the project's editor. Each test starts in a new tab, with nothing stored in the browser. */
export function useEditor(
  project: TestProject,
  options: Parameters<typeof serve>[1] = {},
): Session {
  let context: BrowserContext;
  const session = { errors: [] as string[] } as Session;
  session.openTab = async () => {
    const page = await context.newPage();
    page.on("pageerror", (error) => session.errors.push(error.stack ?? error.message));
    session.ui = drive(page);
    await page.goto(session.server.address, { timeout: 0 });
    await session.ui.ready();
  };
  beforeAll(async () => {
    const starting = serve(project.root, options).then((server) => (session.server = server));
    await Promise.all([starting, sharedBrowser(WEBGL)]);
  });
  beforeEach(async () => {
    const browser = await sharedBrowser(WEBGL);
    context = await browser.newContext({ viewport: { width: 1200, height: 860 } });
    context.setDefaultTimeout(PATIENCE);
    session.errors = [];
    await session.openTab();
  });
  afterEach(() => context?.close());
  afterAll(() => session.server?.stop());
  return session;
}
