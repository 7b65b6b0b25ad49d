import { html, nothing, type TemplateResult } from "lit/html.js";

export const ICON_PATHS = {
  add: "M8 3.5v9M3.5 8h9",
  apply: "M8 13V6M5 9l3-3 3 3M4 3h8",
  back: "M13 8H3M7 4L3 8l4 4",
  copy: "M6 6h7v7H6zM3 10V3h7",
  follow: "M3 8h10M9 4l4 4-4 4",
  fold: "M6 4l4 4-4 4",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  remove: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  reset: "M3.5 3v3h3M3.7 6A4.7 4.7 0 113.4 9",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
};

/** The level editor passes a `path` for its own icons. */
export function icon(
  name: string,
  path = ICON_PATHS[name as keyof typeof ICON_PATHS],
): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${path}></path>
  </svg>`;
}

export function iconButton(
  name: keyof typeof ICON_PATHS,
  label: string,
  click: () => unknown,
  disabled = false,
  id?: string,
): TemplateResult {
  return html`<button
    class="tool ${name}"
    id=${id ?? nothing}
    aria-label=${label}
    title=${label}
    ?disabled=${disabled}
    @click=${click}
  >
    ${icon(name)}
  </button>`;
}
