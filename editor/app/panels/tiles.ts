// The grid that the panels of documents and of resources share.
import { html, nothing, render, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { onContextMenu, openMenu, type MenuItems } from "../../inspector/internal.js";
import type { App, PanelSpec, PanelView } from "../app.js";
import { matcher } from "../shell/picker.js";

export interface Tile {
  key: string;
  name: string;
  detail: string;
  picture(): unknown;
  selected: boolean;
  unsaved?: boolean;
  select?: (() => void) | undefined;
  open(): void;
  drag(event: DragEvent): void;
  /** An item's `keys` work on the focused tile. */
  menu(): MenuItems;
}

export interface TileGrid {
  /** The buttons in front of the search box. */
  tools: unknown;
  tiles: Tile[];
  /** Shown when there are no tiles. */
  empty: string;
  /** How to use the tiles. */
  hint: string;
}

function tileOf(tile: Tile): TemplateResult {
  const key = (event: KeyboardEvent): void => {
    const element = event.currentTarget as HTMLElement;
    const { previousElementSibling: ArrowLeft, nextElementSibling: ArrowRight } = element;
    const next = { ArrowLeft, ArrowRight }[event.key];
    const items = tile.menu().flat();
    const run = items.find(({ keys }) => keys === event.key)?.run;
    if (next) (next as HTMLElement).focus();
    else if (event.key === "Enter") tile.open();
    else if (run) run();
    else return;
    event.preventDefault();
  };
  return html`<div
    class="tile"
    role="option"
    aria-label=${tile.name}
    aria-selected=${tile.selected}
    title="${tile.name} (${tile.detail})"
    tabindex="0"
    draggable="true"
    @click=${tile.select}
    @dblclick=${tile.open}
    @keydown=${key}
    @dragstart=${tile.drag}
    @contextmenu=${onContextMenu((at) => openMenu(at, tile.menu()))}
  >
    <div class="picture">${tile.picture()}</div>
    <span>${tile.name}</span><small>${tile.detail}</small>
    ${tile.unsaved ? html`<i class="dot" title="Unsaved changes"></i>` : nothing}
  </div>`;
}

function mountTiles(element: HTMLElement, title: string, read: () => TileGrid): PanelView {
  let query = "";
  const search = (event: Event): void => {
    query = (event.target as HTMLInputElement).value;
    update();
  };
  function update(): void {
    const { tools, tiles, empty, hint } = read();
    const matches = matcher(query);
    const shown = tiles.filter(({ name, detail }) => matches(`${name} ${detail}`));
    const message = tiles.length > 0 ? "Nothing matches." : empty;
    render(
      html`<div class="bar">
          ${tools}<span class="hint">${tiles.length > 0 ? hint : ""}</span>
          <input type="search" aria-label="Search ${title}" placeholder="Search" @input=${search} />
        </div>
        ${
          shown.length > 0
            ? html`<div class="tiles" role="listbox" aria-label=${title}>
                ${repeat(shown, ({ key }) => key, tileOf)}
              </div>`
            : html`<p class="empty">${message}</p>`
        }`,
      element,
    );
  }
  element.classList.add("browser");
  return { update };
}

export function tilePanel(title: string, read: (app: App) => TileGrid): PanelSpec {
  const mount: PanelSpec["mount"] = (element, app) => mountTiles(element, title, () => read(app));
  return { id: title.toLowerCase(), title, mount };
}
