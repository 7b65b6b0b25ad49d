import { css, type CSSResult } from "lit";

/** Each `--reflectory-*` variable is a host's to set. `docs/inspector.md` lists them. */
export const styles: CSSResult = css`
  :host {
    --background: var(--reflectory-background, light-dark(#f7f7f9, #22242a));
    --surface: var(--reflectory-surface, light-dark(#ebecf0, #2b2e36));
    --field: var(--reflectory-field, light-dark(#ffffff, #17181c));
    --border: var(--reflectory-border, light-dark(#cfd2da, #3b3f4a));
    --text: var(--reflectory-text, light-dark(#1d2027, #e3e5ea));
    --muted: var(--reflectory-muted, light-dark(#5b6170, #a0a6b4));
    --accent: var(--reflectory-accent, light-dark(#2563d8, #6ba4ff));
    --danger: var(--reflectory-danger, light-dark(#b8261f, #ff9189));
    --warning: var(--reflectory-warning, light-dark(#8a5200, #f3bd5c));
    display: block;
    color-scheme: light dark;
  }
  :host([data-theme="light"]) {
    color-scheme: light;
  }
  :host([data-theme="dark"]) {
    color-scheme: dark;
  }
  * {
    box-sizing: border-box;
    min-width: 0;
  }
  .panel {
    container-type: inline-size;
    background: var(--background);
    color: var(--text);
    font: var(--reflectory-font, 12px/16px Inter, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
    text-align: start;
    outline: 0;
  }
  :focus-visible:not(.panel) {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 2px;
    padding: 8px 8px 8px 12px;
    background: var(--surface);
    border-bottom: 1px solid var(--border);
  }
  .name {
    font-size: 1.1em;
    font-weight: 600;
  }
  .detail {
    flex: 1;
    margin-left: 6px;
    color: var(--muted);
  }
  .bar .undo.tool {
    margin-left: auto;
  }
  .bar .filter {
    flex: 0 0 calc(100% + 4px);
    margin-left: -4px;
  }
  .rows {
    padding: 6px 0;
  }
  .empty,
  .panel > .problem {
    padding: 8px 12px;
  }
  .empty,
  .summary,
  .unit,
  .suffix,
  .mixed,
  ::placeholder {
    color: var(--muted);
    opacity: 1;
  }
  .name,
  .detail,
  .summary,
  label {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  /* Columns are measured from the right, so that controls line up at any depth. */
  .row {
    position: relative;
    display: grid;
    grid-template-columns: 1fr calc(var(--reflectory-control-width, 66cqi) - 48px) 22px 18px;
    align-items: start;
    padding: 2px 4px 2px 0;
    min-height: 26px;
  }
  /* Rows far down are laid out when they come into view. That clips tooltips, hence the exceptions. */
  :is(.row:nth-child(n + 31), .group:nth-child(n + 6) .row):not(:hover, :focus-within) {
    content-visibility: auto;
    contain-intrinsic-height: auto 22px;
  }
  .row:hover {
    background: color-mix(in srgb, var(--text) 4%, transparent);
  }
  .head,
  .control {
    display: flex;
    align-items: center;
    gap: 4px;
    min-height: 22px;
  }
  .head {
    position: relative;
    padding: 0 6px 0 20px;
  }
  .head label {
    flex: 1;
    line-height: 22px;
    user-select: none;
  }
  .item > .row > .head > label,
  .disabled > .head {
    color: var(--muted);
  }
  .changed > .head > label {
    font-weight: 600;
  }
  .changed::before {
    content: "";
    position: absolute;
    inset: 4px auto 4px 0;
    width: 2px;
    background: var(--accent);
  }
  .scrub {
    cursor: ew-resize;
    touch-action: none;
  }
  .summary {
    flex: 1;
  }
  .body {
    margin-left: 10px;
    border-left: 1px solid var(--border);
  }
  .viewport {
    max-height: 336px;
    overflow-y: auto;
    overflow-anchor: none;
    scrollbar-width: thin;
  }
  .action {
    display: block;
    padding: 3px 44px 3px 20px;
  }
  .action > button {
    width: 100%;
    height: 24px;
    background: var(--surface);
    cursor: pointer;
  }
  .action > button:enabled:hover {
    border-color: var(--accent);
  }

  .group {
    margin: 6px 0;
    padding-bottom: 4px;
    border-block: 1px solid var(--border);
  }
  .group + .group {
    margin-top: -7px;
  }
  .group:last-child {
    border-bottom: 0;
    margin-bottom: 0;
  }
  .group .title {
    display: flex;
    align-items: center;
    gap: 1px;
    width: 100%;
    height: 26px;
    margin-bottom: 4px;
    padding: 0 4px;
    border: 0;
    border-radius: 0;
    background: var(--surface);
    font-weight: 600;
    cursor: pointer;
  }
  .group:has(> [aria-expanded="false"]),
  .title[aria-expanded="false"] {
    padding-bottom: 0;
  }
  .group .title[aria-expanded="false"] {
    margin-bottom: 0;
  }

  input,
  select,
  textarea,
  button {
    height: 22px;
    margin: 0;
    padding: 0 6px;
    border: 1px solid var(--border);
    border-radius: var(--reflectory-radius, 4px);
    background: var(--field);
    color: inherit;
    font: inherit;
  }
  input,
  select,
  textarea {
    flex: 1;
    width: 100%;
    text-overflow: ellipsis;
  }
  select {
    padding: 0 2px;
  }
  textarea {
    height: auto;
    min-height: 54px;
    padding: 2px 6px;
    resize: vertical;
    field-sizing: content;
  }
  :is(input, select, textarea):enabled:hover {
    border-color: var(--muted);
  }
  :is(input, select, textarea, button):disabled {
    opacity: 0.55;
    cursor: default;
  }
  ::placeholder,
  .mixed {
    font-style: italic;
  }
  .marked > .control :is(select, input) {
    border-color: var(--warning);
  }
  .row [aria-invalid="true"]:enabled {
    border-color: var(--danger);
  }
  input[type="checkbox"] {
    flex: none;
    width: 15px;
    height: 15px;
    accent-color: var(--accent);
  }
  input[type="color"] {
    flex: 0 0 44px;
    padding: 0;
    overflow: hidden;
    cursor: pointer;
  }
  ::-webkit-color-swatch-wrapper {
    padding: 0;
  }
  ::-webkit-color-swatch {
    border: 0;
  }
  ::-moz-color-swatch {
    border: 0;
  }
  input[type="range"] {
    appearance: none;
    padding: 0;
    border: 0;
    cursor: pointer;
    background: linear-gradient(90deg, var(--accent) calc(var(--share) * 100%), var(--border) 0)
      center / 100% 3px no-repeat;
  }
  ::-webkit-slider-thumb {
    appearance: none;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--accent);
  }
  ::-moz-range-thumb {
    width: 12px;
    height: 12px;
    border: 0;
    background: var(--accent);
  }
  .adder {
    flex: 0 1 50%;
  }

  .number {
    position: relative;
    display: flex;
    flex: 1;
  }
  [type="range"] + .number {
    flex: 0 0 68px;
    margin-left: 2px;
  }
  .unit {
    position: absolute;
    top: 3px;
    right: 1px;
    padding: 0 4px 0 2px;
    background: var(--field);
    pointer-events: none;
  }
  .number:has(:focus) .unit,
  .number:has(:disabled) .unit {
    background: none;
  }
  .number:has(:focus) .unit {
    display: none;
  }
  .suffix {
    flex: none;
  }
  .axes {
    display: flex;
    flex: 1;
    gap: 3px;
  }
  .axis {
    position: relative;
    display: flex;
    flex: 1;
  }
  .axis label {
    position: absolute;
    z-index: 1;
    width: 17px;
    line-height: 22px;
    text-align: center;
    font-size: 10px;
    font-weight: 700;
    color: var(--muted);
    user-select: none;
  }
  .axis input {
    padding: 0 2px 0 17px;
    text-overflow: clip;
  }
  .axis .x {
    color: light-dark(#c2342b, #ff8b82);
  }
  .axis .y {
    color: light-dark(#24752f, #7fd68a);
  }
  .axis .z {
    color: light-dark(#2563d8, #7db0ff);
  }

  .stack {
    display: grid;
    flex: 1;
    gap: 2px;
  }
  .curve {
    height: 76px;
    padding: 9px;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--reflectory-radius, 4px);
    background: var(--field);
    user-select: none;
  }
  .curve > div {
    position: relative;
    height: 100%;
  }
  .curve svg {
    width: 100%;
    height: 100%;
    overflow: visible;
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  .curve svg * {
    vector-effect: non-scaling-stroke;
  }
  .grid {
    stroke: var(--border);
    stroke-width: 1;
  }
  .knob {
    position: absolute;
    width: 11px;
    height: 11px;
    padding: 0;
    translate: -50% -50%;
    border: 2px solid var(--accent);
    border-radius: 50%;
    cursor: grab;
    touch-action: none;
  }

  .icon {
    flex: none;
    width: 14px;
    height: 14px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .tool {
    display: grid;
    flex: none;
    place-items: center;
    width: 22px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--muted);
    cursor: pointer;
  }
  .tool:enabled:hover {
    color: var(--text);
    background: color-mix(in srgb, var(--text) 10%, transparent);
  }
  .tool.fold {
    position: absolute;
    left: 3px;
    width: 16px;
  }
  [aria-expanded="true"] > .fold {
    rotate: 90deg;
  }
  /* Drawn here, since every row has one and an SVG element is slow to make. */
  .tool.grip::before {
    content: "";
    width: 8px;
    height: 12px;
    background: radial-gradient(circle, currentColor 0.8px, transparent 1.2px) 0 0 / 4px 4px;
  }
  .tool.grip {
    grid-column: 4;
    width: 18px;
    cursor: grab;
  }
  .row:not(:hover, :focus-within) > :is(.grip, .remove) {
    opacity: 0.35;
  }

  .mark {
    flex: none;
    padding: 0 5px;
    border: 1px solid;
    border-radius: 8px;
    color: var(--warning);
    font-size: 10px;
    font-weight: 600;
  }
  .notes {
    grid-column: 1 / -1;
  }
  .problem {
    padding: 2px 40px 2px 20px;
    color: var(--danger);
    overflow-wrap: anywhere;
  }
  .action .problem {
    padding-inline: 0;
  }
  .tooltip,
  .menu {
    border: 1px solid var(--border);
    border-radius: 6px;
    background: var(--surface);
    color: var(--text);
    box-shadow: 0 4px 16px #0004;
  }
  .tooltip {
    position: absolute;
    z-index: 2;
    top: 26px;
    left: 16px;
    max-width: calc(100% - 32px);
    padding: 5px 8px;
    white-space: pre-line;
    overflow-wrap: anywhere;
    pointer-events: none;
    display: none;
  }
  :is(.head:hover:not(:active), .grip:focus-visible, .action > button:is(:hover, :focus-visible))
    ~ .notes
    > .tooltip {
    display: block;
  }

  .menu {
    inset: auto;
    margin: 0;
    padding: 4px;
  }
  .menu button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 24px;
    width: 100%;
    height: 24px;
    padding: 0 8px;
    border: 0;
    background: none;
    white-space: nowrap;
  }
  .menu button:enabled:is(:hover, :focus) {
    background: color-mix(in srgb, var(--accent) 18%, transparent);
  }
  kbd {
    color: var(--muted);
    font: inherit;
  }

  [data-drop="fits"] {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  [data-drop="refused"] {
    box-shadow: inset 0 0 0 1px var(--danger);
    opacity: 0.6;
  }
  [data-drop="before"] {
    box-shadow: inset 0 2px var(--accent);
  }
  [data-drop="after"] {
    box-shadow: inset 0 -2px var(--accent);
  }
`;
