// The panels that list documents: prefabs, materials, definitions, pipelines and scenes.
import { html } from "lit";
import { Prefab } from "../../../world/index.js";
import {
  assetValue,
  objectValue,
  type MenuItem,
  type MenuItems,
} from "../../inspector/internal.js";
import type { App, PanelSpec } from "../app.js";
import { newOfClass, newPipeline, newPrefab, newScene } from "../shell/creating.js";
import { askName, confirmRemoval } from "../shell/dialogs.js";
import { drag, place } from "../shell/dragging.js";
import { icon, toolButton } from "../shell/icons.js";
import {
  categoryOf,
  createDocument,
  discard,
  duplicate,
  namesOf,
  openDocument,
  remove,
  rename,
  typeOf,
  usersOf,
  type Category,
} from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import { baseOf } from "../store/entities.js";
import { documentOf, idOfObject } from "../store/live-objects.js";
import { firstSceneOf, settingsOf, useForGame } from "../store/settings.js";
import { nameOf } from "./labels.js";
import { tilePanel, type Tile } from "./tiles.js";

type Listed = Exclude<Category, "manifest">;

interface Kind {
  title: string;
  button: string;
  create(app: App, anchor: Element): unknown;
  empty: string;
  hint: string;
}

const KINDS: Record<Listed, Kind> = {
  prefab: {
    title: "Prefabs",
    button: "From selection",
    create: newPrefab,
    empty: "Select entities, and make a prefab of them to use it many times.",
    hint: "Drag one into the scene. Double-click to edit it; right-click for a variant.",
  },
  material: {
    title: "Materials",
    button: "New material",
    create: ({ editor }, anchor) => newOfClass(editor, anchor, "material"),
    empty: "There are no materials yet. Each is made from a @material class.",
    hint: "Click one to edit it. Drag it onto a model or a field.",
  },
  definition: {
    title: "Definitions",
    button: "New definition",
    create: ({ editor }, anchor) => newOfClass(editor, anchor, "definition"),
    empty: "There are no definitions yet. They hold data that scenes share, such as items.",
    hint: "Click one to edit it. Drag it onto a field.",
  },
  pipeline: {
    title: "Pipelines",
    button: "New pipeline",
    create: ({ editor }) => newPipeline(editor),
    empty: "Without a pipeline the scene is drawn plainly. Make one to add post-processes.",
    hint: "Click one to edit its stages. Double-click to wire them as a graph.",
  },
  scene: {
    title: "Scenes",
    button: "New scene",
    create: ({ editor }) => newScene(editor),
    empty: "There are no scenes yet.",
    hint: "Double-click one to open it.",
  },
};

function open({ editor, layout }: App, name: string, item?: string): void {
  openDocument(editor, name);
  editor.show({ item });
  if (categoryOf(editor, name) === "pipeline") layout.show("graph");
}

function menuOf(app: App, name: string): MenuItems {
  const { editor } = app;
  const category = categoryOf(editor, name);
  const canVary = !Array.isArray(editor.documents.get(name)!.root) && category !== "scene";
  // A new or renamed document has no file to go back to, so discarding would delete it.
  const canDiscard =
    editor.disk.files.has(name) && editor.disk.unsaved(editor.documents).includes(name);
  const named =
    (words: [string, string], start: Parameters<typeof askName>[2], use: typeof rename) => () =>
      askName(editor, words, start, (to) => use(editor, name, to));
  const use = (label: string, field: "firstScene" | "pipeline"): MenuItem => ({
    label,
    run: () => editor.change(label, () => useForGame(editor, field, name)),
  });
  const own: Partial<Record<Category, MenuItem[]>> = {
    prefab: [{ label: "Add to the scene", run: () => place(editor, { prefab: name }, {}) }],
    scene: [use("Start the game here", "firstScene")],
    pipeline: [use("Use for the game", "pipeline")],
  };
  const erase = async (): Promise<void> => {
    if (await confirmRemoval("Delete", name, usersOf(editor, name))) remove(editor, name);
  };
  const variant = named(["Make a variant", "Create"], `${name} variant`, (_, base, to) =>
    createDocument(editor, to, () => editor.drafts.createVariant(base, to)),
  );
  return [
    [{ label: "Open", run: () => open(app, name) }, ...(own[category] ?? [])],
    [
      { label: "Make a variant…", run: canVary && variant },
      { label: "Duplicate…", run: named(["Duplicate", "Create"], name, duplicate) },
      { label: "Rename…", keys: "F2", run: named(["Rename", "Rename"], { current: name }, rename) },
      { label: "Discard unsaved changes", run: canDiscard && (() => discard(editor, [name])) },
      { label: "Delete", keys: "Delete", run: erase },
    ],
  ];
}

function detailOf(editor: Editor, name: string, root: object | undefined): string {
  const settings = settingsOf(editor);
  const top = root instanceof Prefab ? root.root : root;
  const base = top && baseOf(editor, top);
  if (base !== undefined) return `Variant of ${base}`;
  if (editor.library.isScene(name) && firstSceneOf(editor) === name) return "First scene";
  if (settings?.pipeline && documentOf(settings.pipeline) === name) return "The game's";
  return editor.schema.label(editor.code.registry.of(root)?.id ?? typeOf(editor, name) ?? "");
}

/** A document's tiles: one, or one for each item of a list of definitions or materials. */
function tilesOf(app: App, category: Listed, name: string, unsaved: boolean): Tile[] {
  const { editor, previews } = app;
  const { focus } = editor;
  const isStage = category === "scene" || category === "prefab";
  const roots = editor.rootsOf(name).filter((root) => editor.code.registry.of(root));
  return (roots.length > 0 ? roots : [undefined]).map((root) => {
    const item = roots.length > 1 ? idOfObject(root!) : undefined;
    const key = JSON.stringify([name, item]);
    const values = [
      ...(root && category !== "scene" ? [objectValue(root)] : []),
      ...(isStage ? [assetValue({ id: name, type: category })] : []),
    ];
    const material = category === "material" ? root : undefined;
    const payload = root instanceof Prefab ? { prefab: name } : material ? { material } : {};
    return {
      key,
      name: item ? nameOf(editor, root!)!.slice(name.length + 2) : name,
      detail: item ? `In ${name}` : detailOf(editor, name, root),
      picture() {
        if (root instanceof Prefab) return html`${icon(category)}${previews.prefab(key, root)}`;
        return material ? previews.material(key, material) : icon(category);
      },
      selected: isStage ? focus.stage === name : focus.document === name && focus.item === item,
      unsaved,
      select: isStage ? undefined : () => editor.show({ document: name, ids: [], item }),
      open: () => open(app, name, item),
      drag: (event) => drag(event, payload, values),
      menu: () => menuOf(app, name),
    };
  });
}

export const browserPanels: PanelSpec[] = (Object.keys(KINDS) as Listed[]).map((category) => {
  const { title, button, create, empty, hint } = KINDS[category];
  return tilePanel(title, (app) => {
    const { editor } = app;
    const unsaved = editor.disk.unsaved(editor.documents);
    const disabled = category === "prefab" && editor.focus.ids.length === 0;
    const click = (event: Event): unknown => create(app, event.currentTarget as Element);
    const tiles = namesOf(editor, category).flatMap((name) =>
      tilesOf(app, category, name, unsaved.includes(name)),
    );
    const tools = toolButton("add", button, click, { labelled: true, disabled });
    return { tools, tiles, empty, hint };
  });
});
