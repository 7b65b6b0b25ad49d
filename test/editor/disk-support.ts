// The editor's store in Node, on a real content folder, with a door whose class comes in two versions.
import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { ContentFolder } from "../../editor/server/content-folder.js";
import { createProject, REPOSITORY, tsconfig } from "../support/project.js";
import { oncePerWorker } from "../support/shared.js";

const OTHER_FIELDS = `@persistent label = "";
  @persistent stops: number[] = [];
  @persistent({ was: "tint" }) shade = "";`;

export const VERSION_1 = `import { component, persistent } from "reflectory";
@component export class Door {
  @persistent millis = 1000;
  ${OTHER_FIELDS}
}`;

export const version2 = (step: string): string =>
  `import { component, persistent, type Migrations } from "reflectory";
@component({ version: 2 }) export class Door {
  static migrations: Migrations = { 2(fields) { ${step} } };
  @persistent seconds = 1;
  ${OTHER_FIELDS}
}`;

/** The bodies of the step to version 2: the right one, and the drafts on the way to it. */
export const STEPS = {
  right: "fields.seconds = fields.millis / 1000; delete fields.millis;",
  typo: "fields.seconds = fields.millis * 1000; delete fields.millis;",
  misnamed: "fields.secnds = fields.millis / 1000; delete fields.millis;",
  empty: "",
  throwing: `throw new Error("unfinished");`,
  "right, with stops": `fields.seconds = fields.millis / 1000; delete fields.millis;
    fields.stops = fields.stops?.map((stop) => stop / 1000) ?? [];`,
};
export type Code = keyof typeof STEPS | "version 1";

/** A scene, with an entity and a door for each entry. */
export function doorScene(name: string | undefined, doors: Record<string, object>) {
  const rows = Object.entries(doors).flatMap(([id, fields]) => [
    { $id: id, $type: "reflectory:Entity", name: id, components: [{ $ref: `${id}Door` }] },
    { $id: `${id}Door`, $type: "Door", ...fields },
  ]);
  const entities = Object.keys(doors).map(($ref) => ({ $ref }));
  const types = {
    Door: { version: 1 },
    "reflectory:Entity": { version: 1 },
    "reflectory:Scene": { version: 1 },
  };
  const objects = [{ $id: "scene", $type: "reflectory:Scene", entities }, ...rows];
  return {
    reflectory: 1,
    document: name,
    profile: "authoring",
    types,
    root: { $ref: "scene" },
    objects,
  };
}

export function withMarkers(text: string): string {
  return text.replace(/^.*"millis".*$/m, "<<<<<<< ours\n$&\n=======\n$&\n>>>>>>> theirs");
}

async function loadStore() {
  const files = await oncePerWorker("doors", async () => {
    const sources = { one: VERSION_1, two: version2(STEPS.right) };
    const project = createProject();
    for (const [folder, source] of Object.entries(sources)) {
      project.write({ [`${folder}/game.ts`]: source, [`${folder}/tsconfig.json`]: tsconfig() });
      expect((await project.generate({ cwd: project.path(folder) })).diagnostics).toEqual([]);
    }
    return project.files();
  });
  const store = ["editor", "documents", "save", "conflicts", "stored-layers"].map(
    (name) =>
      `export * from ${JSON.stringify(path.join(REPOSITORY, `dist/editor/app/store/${name}.js`))};`,
  );
  // The bindings do not depend on a step's body, so each draft gets a copy of them.
  const generated = Object.entries(files).filter(([name]) => name.startsWith("two/generated/"));
  const drafts = Object.values(STEPS).flatMap((step, index) => [
    [`draft${index}/game.ts`, version2(step)],
    [`draft${index}/tsconfig.json`, tsconfig()],
    ...generated.map(([name, text]) => [name.replace("two", `draft${index}`), text]),
  ]);
  const folders = [
    ["version 1", "one"],
    ...Object.keys(STEPS).map((code, at) => [code, `draft${at}`]),
  ];
  const games = folders.map(
    ([code, name]) => `import { registry as ${name}Registry } from "./${name}/generated/index.js";
      import { widgets as ${name}Widgets } from "./${name}/generated/editor/index.js";
      codes["${code}"] = { registry: ${name}Registry, widgets: ${name}Widgets, extras: {} };`,
  );
  const exports = `export { Entity } from "reflectory/world"; export const codes = {};`;
  const entry = [...store, exports, ...games].join("\n");
  const project = createProject({ ...files, ...Object.fromEntries(drafts), "entry.ts": entry });
  return { project, api: await project.load("entry.ts") };
}

/** Gives the function that opens an editor on a new folder with these documents. */
export async function useStore() {
  const { project, api } = await loadStore();
  let count = 0;

  return function open(documents: Record<string, object | string>, first: Code = "version 1") {
    const root = project.path(`games/${count++}`);
    const content = path.join(root, "content");
    const folder = new ContentFolder({
      root,
      content,
      out: `${root}/out`,
      lock: `${root}/lock`,
    } as never);
    const kit = {
      api,
      content,
      editor: undefined,
      code: first,
      /** The questions of the last save. */
      asked: [] as string[],
      /** Changes files without the editor's hearing of it. */
      write(files: Record<string, object | string | null>): void {
        fs.mkdirSync(content, { recursive: true });
        for (const [name, data] of Object.entries(files)) {
          const file = path.join(content, name);
          fs.mkdirSync(path.dirname(file), { recursive: true });
          if (data === null) fs.rmSync(file);
          else
            fs.writeFileSync(file, typeof data === "string" ? data : JSON.stringify(data, null, 2));
        }
      },
      pull(files: Record<string, object | string | null>): void {
        kit.write(files);
        kit.editor.readDisk(folder.list());
      },
      files: () => project.snapshot(path.relative(project.root, content)),
      read: (file: string) => JSON.parse(fs.readFileSync(path.join(content, file), "utf8")),
      stored: (file: string, id: string) => kit.read(file).objects.find(({ $id }) => $id === id),
      shown: (name: string, id: string) =>
        kit.editor.documents.get(name)?.objects.find(({ $id }) => $id === id),
      unsaved: (): string[] => kit.editor.disk.unsaved(kit.editor.documents),
      conflicts: (name: string): string[] =>
        kit.editor.work.conflicts.has(name)
          ? api
              .differencesOf(kit.editor, name)
              .map(({ where, ours, theirs }) => `${where}: ${ours} | ${theirs}`)
          : [],
      edit<Result>(work: (drafts) => Result): Result {
        let result!: Result;
        expect(kit.editor.change("Edit", (drafts) => void (result = work(drafts)))).toBe(true);
        return result;
      },
      set: (name: string, id: string, field: string, value: unknown) =>
        kit.edit((drafts) => drafts.set(name, id, field, value)),
      undo: () => kit.editor.restore("before"),
      redo: () => kit.editor.restore("after"),
      use(code: Code): void {
        kit.editor.setCode(api.codes[(kit.code = code)]);
      },
      /** What the browser would hold of the unsaved work. */
      journal: () =>
        structuredClone(
          [...kit.editor.work.layers].map(([name, layers]) => [
            api.storeBase(layers),
            api.storeEdits(name, layers),
          ]),
        ),
      reload(code: Code = kit.code, journal = kit.journal()): void {
        const layers = new Map(
          journal.map(([base, edits]) => [edits.name, api.loadLayers(base, edits)]),
        );
        kit.editor = new api.Editor(api.codes[(kit.code = code)], folder.list(), undefined, layers);
      },
      /** A question without an answer cancels the save. `meanwhile` runs as each request is on its way. */
      async save(answers = {}, meanwhile = () => {}): Promise<boolean> {
        kit.asked = [];
        const question = (kind: string) => async (subject) => {
          kit.asked.push(`${kind}: ${subject}`);
          return answers[kind]?.(subject) ?? kind in answers;
        };
        const questions = {
          conflicts: question("conflicts"),
          deletions: question("deletions"),
          comments: question("comments"),
          contents: async () => true,
        };
        const server = {
          list: async () => folder.list(),
          save: async (changes) => (meanwhile(), folder.save(changes)),
        };
        return (await api.saveAll(kit.editor, server, questions)) !== undefined;
      },
    };
    kit.write(documents);
    kit.reload(first, []);
    return kit;
  };
}
