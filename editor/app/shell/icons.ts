import { html, nothing, type TemplateResult } from "lit";
import { icon as drawIcon, ICON_PATHS } from "../../inspector/internal.js";

const PATHS = {
  ...ICON_PATHS,
  build: "M2.5 13.5l6-6M7 4l2-2 5 5-2 2z",
  camera: "M2 5h8v6H2zM10 7.5l4-2v5l-4-2",
  definition: "M4 2h5l3 3v9H4zM6 8h4M6 11h4",
  entity: "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  error: "M8 2a6 6 0 100 12A6 6 0 008 2M6 6l4 4M10 6l-4 4",
  frame: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  graph: "M2 6.5h3.5v3H2zM10.5 2.5H14v3h-3.5zM10.5 10.5H14v3h-3.5zM5.5 8H8M10.5 4H8v8h2.5",
  light: "M6.5 13.5h3M6 11.5C6 9.5 4 9 4 6.5a4 4 0 018 0c0 2.5-2 3-2 5z",
  material: "M8 2a6 6 0 100 12A6 6 0 008 2M5 7a3 3 0 012-2",
  model: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  more: "M8 3.5v.1M8 8v.1M8 12.5v.1",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  pipeline: "M2.5 4h11M4.5 8h7M6.5 12h3",
  play: "M5 3l8 5-8 5z",
  prefab: "M8 2l5.5 3v6L8 14l-5.5-3V5zM8 6l2 1v2l-2 1-2-1V7z",
  rotate: "M13 8a5 5 0 11-1.5-3.5M12 2v3H9",
  save: "M3 3h8l2 2v8H3zM5.5 3v3h4V3M5.5 13V9.5h5V13",
  scale: "M2.5 8.5h5v5h-5zM8 8l5.5-5.5M10 2.5h3.5V6",
  scene: "M2 13l4-7 3 4 1.5-2L14 13zM11.5 3.5v.1",
  snap: "M4 3v5a4 4 0 008 0V3M2.5 5.5h3M10.5 5.5h3",
  sound: "M2.5 6v4h2.5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 010 5",
  stop: "M4 4h8v8H4z",
  text: "M3.5 4.5V3h9v1.5M8 3v10M6 13h4",
  texture: "M2.5 3h11v10h-11zM2.5 11l3.5-3.5 5 5.5M10.5 6v.1",
  translate:
    "M8 2v12M2 8h12M6.5 3.5L8 2l1.5 1.5M6.5 12.5L8 14l1.5-1.5M3.5 6.5L2 8l1.5 1.5M12.5 6.5L14 8l-1.5 1.5",
  volume:
    "M2.5 5V2.5H5M11 2.5h2.5V5M13.5 11v2.5H11M5 13.5H2.5V11M7 2.5h2M7 13.5h2M2.5 7v2M13.5 7v2",
  warning: "M8 2.5l6 10.5H2zM8 6.5v3M8 11.2v.1",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return drawIcon(name, PATHS[name]);
}

interface ButtonOptions {
  /** Shows the label beside the icon. */
  labelled?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  /** Added to the tooltip. */
  keys?: string | undefined;
}

export function toolButton(
  name: IconName,
  label: string,
  click: (event: MouseEvent) => unknown,
  { labelled = false, disabled = false, pressed, keys }: ButtonOptions = {},
): TemplateResult {
  return html`<button
    class=${labelled ? "button" : "tool"}
    aria-label=${label}
    aria-pressed=${pressed ?? nothing}
    title=${keys ? `${label} (${keys})` : label}
    ?disabled=${disabled}
    @click=${click}
  >
    ${icon(name)}${labelled ? label : nothing}
  </button>`;
}
