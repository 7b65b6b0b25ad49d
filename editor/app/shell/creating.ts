// Creating entities, documents and resources from the menus and panels.
import { Color, Vec3 } from "../../../runtime/index.js";
import { CameraRig, Entity, Light, Pipeline, Scene } from "../../../world/index.js";
import type { Anchor, MenuItem } from "../../inspector/internal.js";
import type { App } from "../app.js";
import { ENTITY_PRESETS } from "../panels/labels.js";
import { createDocument } from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import { addEntity, makePrefab, rounded } from "../store/entities.js";
import { importFiles } from "../store/resources.js";
import { settingsOf, useForGame } from "../store/settings.js";
import { askName } from "./dialogs.js";
import { classesFor, pickClass } from "./picker.js";

/** The kinds whose objects live in a scene or a pipeline, or that have a panel of their own. */
const NO_DEFINITIONS = new Set(
  "component actor playerExtension cameraRig trigger renderMethod postProcess material worldPart".split(
    " ",
  ),
);

/** Items that create an entity: at `parent`'s origin, or else where the viewport looks. */
export function entityItems(app: App, parent?: Entity): MenuItem[] {
  const { editor } = app;
  return ENTITY_PRESETS.map(([label, Component]) => {
    const run = (): void => {
      const position = parent ? undefined : new Vec3(...rounded(app.viewCentre, 1));
      const entity = new Entity(Component ? label : "Entity");
      if (Component) entity.add(new Component());
      if (!addEntity(editor, entity, { parent, position })) return;
      app.layout.show("hierarchy");
      app.requests.send("rename");
    };
    return { label, run: editor.focus.stage !== undefined && run };
  });
}

/** A scene with a camera and lights, so that it shows something as soon as it is played. */
function starterScene(): Scene {
  const [camera, sun] = [new Entity("Camera"), new Entity("Sun")];
  camera.add(new CameraRig());
  camera.position = new Vec3(0, 2, 8);
  sun.add(Object.assign(new Light(), { type: "directional", intensity: 2, castShadow: true }));
  sun.add(Object.assign(new Light(), { type: "ambient", intensity: 0.6 }));
  sun.position = new Vec3(3, 5, 3);
  // 50° down, and 30° to the side.
  Object.assign(sun.rotation, { x: -0.408217894, y: 0.234569716, z: 0.109381655, w: 0.875426098 });
  return Object.assign(new Scene(), {
    background: new Color(0.15, 0.17, 0.22),
    entities: [camera, sun],
  });
}

export function newScene(editor: Editor): Promise<void> {
  return askName(editor, ["New scene", "Create"], "scene", (name) =>
    createDocument(editor, name, () => editor.drafts.create(name, starterScene())),
  );
}

export function newPrefab({ editor, layout }: App): Promise<void> {
  const suggestion = editor.selection[0]?.name || "prefab";
  return askName(editor, ["Make a prefab", "Create"], suggestion, (name) => {
    makePrefab(editor, name);
    layout.show("prefabs");
  });
}

export function newOfClass(editor: Editor, anchor: Anchor, what: "material" | "definition"): void {
  const classes = classesFor(editor, []).filter(({ kind }) =>
    what === "material" ? kind === what : !NO_DEFINITIONS.has(kind),
  );
  pickClass(editor, anchor, `New ${what}`, classes, ({ id, create }) =>
    askName(editor, [`New ${what}`, "Create"], editor.schema.label(id), (name) =>
      createDocument(editor, name, () => editor.drafts.create(name, create!())),
    ),
  );
}

/** The project's first pipeline becomes the game's. */
export function newPipeline(editor: Editor): Promise<void> {
  return askName(editor, ["New pipeline", "Create"], "pipeline", (name) =>
    createDocument(editor, name, () => {
      editor.drafts.create(name, new Pipeline());
      if (!settingsOf(editor)?.pipeline) useForGame(editor, "pipeline", name);
    }),
  );
}

export function chooseFiles(multiple: boolean, use: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = () => input.files?.length && use([...input.files]);
  input.click();
}

export function importInto({ editor, layout }: App, files: readonly File[]): void {
  layout.show("resources");
  void importFiles(editor, files);
}

export function chooseImport(app: App): void {
  chooseFiles(true, (files) => importInto(app, files));
}
