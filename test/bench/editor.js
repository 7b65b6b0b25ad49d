// How soon the level editor answers a selection and an edit, in scenes of 10,000 entities.
import fs from "node:fs";
import { documentText } from "../editor/document.js";
import { withEditor } from "./editor-page.js";
import { createProject, median, printTable, quantile, REPOSITORY } from "./support.js";

const ENTITIES = 10_000;
const ROUNDS = 20;
const ENTITY = "reflectory:Entity";

function doorRows(id, fields) {
  const components = [{ $ref: `${id}m` }, { $ref: `${id}d` }];
  return [
    { $id: id, $type: ENTITY, ...fields, components },
    { $id: `${id}m`, $type: "reflectory:Model", asset: "crate" },
    { $id: `${id}d`, $type: "Door", height: 2 },
  ];
}

function markerRows(id, fields) {
  return [
    { $id: id, $type: ENTITY, ...fields, components: [{ $ref: `${id}d` }] },
    { $id: `${id}d`, $type: "Door", height: 2 },
  ];
}

function instanceRows(id, fields) {
  const overrides = { ".": { type: ENTITY, version: 1, fields } };
  return [
    { $id: id, $type: "reflectory:Instance", of: { $ref: "p", $document: "door" }, overrides },
  ];
}

/** A field of entities, all at the top of the hierarchy, each made of the rows that `rowsOf` gives. */
function sceneOf(name, rowsOf) {
  const ids = Array.from({ length: ENTITIES }, (_, index) => `e${index}`);
  const rows = ids.flatMap((id, index) =>
    rowsOf(id, {
      name: `Door ${index}`,
      position: [(index % 100) * 3, 0, Math.floor(index / 100) * 3],
    }),
  );
  const entities = ids.map(($ref) => ({ $ref }));
  return documentText(name, [{ $id: "scene", $type: "reflectory:Scene", entities }, ...rows]);
}

/**
 * Runs in the page. Each time is from the event until the frame after it has been painted, and the
 * panels are checked to show the result by then.
 */
async function measure({ kind, round }) {
  const inSection = (name, selector) =>
    document
      .querySelector(`.section[aria-label="${name}"] reflectory-inspector`)
      ?.shadowRoot.querySelector(selector);
  const line = document.querySelectorAll("[role=treeitem]")[round % 15];
  const height = () => inSection("Door", "input[type=text]");
  const key = (target, init) =>
    target.dispatchEvent(
      new KeyboardEvent("keydown", { bubbles: true, composed: true, cancelable: true, ...init }),
    );
  const before = height()?.value;
  const [act, check] = {
    select: [
      () => line.click(),
      () => inSection("Entity", "input[type=text]").value === line.ariaLabel,
    ],
    edit: [
      () => {
        height().value = String(10 + round);
        height().dispatchEvent(new Event("input", { bubbles: true }));
        key(height(), { key: "Enter" });
      },
      () => document.querySelector("header [aria-label^='Undo change']"),
    ],
    undo: [() => key(document.body, { key: "z", ctrlKey: true }), () => height().value !== before],
  }[kind];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  // The viewport's frame of the round before must be over.
  for (let frames = 0; frames < 4; frames++) await painted();
  const start = performance.now();
  act();
  await painted();
  const time = performance.now() - start;
  if (!check()) throw new Error(`The editor did not answer: ${kind}`);
  for (let frames = 0; frames < 2; frames++) await painted();
  return [time, performance.now() - start];
}

export async function run() {
  const assets = { crate: { name: "crate", type: "model", location: "crate.glb" } };
  const root = createProject({
    "src/game.ts": fs.readFileSync(`${REPOSITORY}/test/editor/fixtures/game.ts`),
    "content/crate.glb": fs.readFileSync(
      `${REPOSITORY}/sample-game/content/assets/models/crate.glb`,
    ),
    "content/assets.json": documentText("assets", [
      { $id: "1", $type: "reflectory:AssetManifest", assets },
    ]),
    "content/door.json": documentText("door", [
      { $id: "p", $type: "reflectory:Prefab", root: { $ref: "r" } },
      ...doorRows("r", { name: "Door" }),
    ]),
    "content/entities.json": sceneOf("entities", doorRows),
    "content/instances.json": sceneOf("instances", instanceRows),
    "content/markers.json": sceneOf("markers", markerRows),
  });
  const rows = [];
  await withEditor(root, async (ui) => {
    const { page } = ui;
    await ui.ready();
    for (const scene of ["entities", "instances", "markers"]) {
      await ui.menu("File", "Open…");
      await ui.pick(scene);
      await ui.entity("Door 16").click();
      await ui.button("Frame the selection").click();
      for (const kind of ["select", "edit", "undo"]) {
        const times = [];
        for (let round = 0; round < ROUNDS; round++) {
          times.push(await page.evaluate(measure, { kind, round }));
        }
        const [panels, viewport] = [0, 1].map((column) => times.map((time) => time[column]));
        rows.push([scene, kind, median(panels), quantile(panels, 0.9), median(viewport)]);
      }
    }
  });
  const head = ["Scene of", "Action", "Median", "90th percentile", "With the viewport's frame"];
  printTable(`The editor with ${ENTITIES} entities, in ms until painted`, head, rows);
}
