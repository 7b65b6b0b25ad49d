import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { AssetRecord } from "../../../world/internal.js";
import type { AssetInfo } from "../../../world/index.js";
import { assetValue } from "../../inspector/internal.js";
import type { App, PanelSpec } from "../app.js";
import { chooseFiles, chooseImport } from "../shell/creating.js";
import { confirmRemoval } from "../shell/dialogs.js";
import { drag, isPlaceable, place } from "../shell/dragging.js";
import { icon, toolButton } from "../shell/icons.js";
import { usersOfResource } from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import {
  changeResources,
  manifestOf,
  resourcesOf,
  updateResource,
  upload,
} from "../store/resources.js";
import { urlOf } from "../store/server.js";
import { tilePanel, type Tile } from "./tiles.js";

function pictureOf({ previews, graphics }: App, key: string, asset: AssetInfo): unknown {
  const { id, type, location } = asset;
  if (type === "model") return previews.model(key, asset);
  if (type === "sound") return previews.sound(key, asset);
  if (type === "font") {
    const family = graphics.assets.font(id).value?.family ?? "inherit";
    return html`<span class="specimen" style="font-family:${family}">Aa</span>`;
  }
  if (type !== "texture" && !location.endsWith(".svg")) return icon("definition");
  const source = `${urlOf(location)}?${graphics.revisionOf(id)}`;
  return html`<img src=${source} alt="" loading="lazy" draggable="false" />`;
}

function replaceFile(editor: Editor, asset: AssetInfo): void {
  chooseFiles(false, ([file]) =>
    upload(editor, file!, asset.type).then(
      ({ location }) => updateResource(editor, asset.id, { location }),
      (error: unknown) => editor.fail(error),
    ),
  );
}

/** Removes a resource from the manifest. Its file stays in the content folder. */
async function remove(editor: Editor, { id, name }: AssetInfo): Promise<void> {
  const users = usersOfResource(editor, id);
  if (users.length > 0 && !(await confirmRemoval("Remove", name, users))) return;
  changeResources(editor, `Remove ${name}`, (records) => void records.delete(id));
}

/** The inspector's page for the selected resource. */
export function resourceDetails(app: App): unknown {
  const { editor, problems } = app;
  const asset = resourcesOf(editor).find(({ id }) => id === editor.focus.item);
  if (!asset) return html`<p class="empty">Select a resource to see it.</p>`;
  const field = (key: keyof AssetRecord, label: string): unknown => {
    const change = (event: Event): void =>
      updateResource(editor, asset.id, { [key]: (event.target as HTMLInputElement).value.trim() });
    // Text that is being typed is left alone. Otherwise the box follows the value, as after an undo.
    const isTyping = document.activeElement?.id === `resource-${key}`;
    return html`<label class="field"
      >${label}<input
        id="resource-${key}"
        type="text"
        spellcheck="false"
        .value=${isTyping ? asset[key] : live(asset[key])}
        @change=${change}
    /></label>`;
  };
  const faults = problems.findings.filter(
    ({ site }) => site?.keys[0] === "assets" && site.keys[1] === asset.id,
  );
  return html`<h2>${icon("definition")}<span>${asset.name}</span></h2>
    <div class="preview">${pictureOf(app, "inspector", asset)}</div>
    <div class="form">
      ${asset.type === "sound" ? html`<audio controls src=${urlOf(asset.location)}></audio>` : nothing}
      ${field("name", "Name")}${field("type", "Type")}${field("location", "Location")}
      ${faults.map(({ message }) => html`<p class="fault" role="alert">${message}</p>`)}
      <p class="hint">The location is a path in the content folder. Every use follows it.</p>
      <div>
        <button class="button" @click=${() => replaceFile(editor, asset)}>Use another file…</button>
        <button class="button" @click=${() => remove(editor, asset)}>Remove</button>
      </div>
    </div>`;
}

function tileOf(app: App, asset: AssetInfo, manifest: string | undefined): Tile {
  const { editor } = app;
  const open = (): void => editor.show({ document: manifest, ids: [], item: asset.id });
  const add = (): void => place(editor, { asset }, {});
  return {
    key: asset.id,
    name: asset.name,
    detail: asset.type,
    picture: () => pictureOf(app, asset.id, asset),
    selected: editor.focus.document === manifest && editor.focus.item === asset.id,
    select: open,
    open,
    drag: (event) => drag(event, { asset }, [assetValue(asset)]),
    menu: () => [
      [
        { label: "Add to the scene", run: isPlaceable({ asset }) && add },
        { label: "Use another file…", run: () => replaceFile(editor, asset) },
        { label: "Remove", keys: "Delete", run: () => remove(editor, asset) },
      ],
    ],
  };
}

export const resourcesPanel: PanelSpec = tilePanel("Resources", (app) => {
  const manifest = manifestOf(app.editor);
  const assets = resourcesOf(app.editor).sort(
    (a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name),
  );
  return {
    tools: toolButton("add", "Import", () => chooseImport(app), { labelled: true }),
    tiles: assets.map((asset) => tileOf(app, asset, manifest)),
    empty: "Drop models (.glb), pictures, fonts and sounds here to import them.",
    hint: "Drop files to import them. Drag one into the scene or onto a field.",
  };
});
