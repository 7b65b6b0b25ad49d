import { css } from "./css.js";

/**
 * The controls that widgets put beside a label. A `number` is as wide as the hidden texts in its
 * `data-sizes`. Where even a whole line is too short, its unit gives way to the ellipsis.
 */
export const controls: string = css`
  input,
  select,
  textarea,
  button,
  .curve {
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
  [data-pending] {
    border-style: dashed;
    font-style: italic;
  }
  [type="datetime-local"] {
    flex: auto;
    width: auto;
    padding: 0 2px;
    font-size: clamp(10px, 3.5cqi, 1em);
  }
  input[type="checkbox"] {
    flex: none;
    width: 15px;
    height: 15px;
    accent-color: var(--accent);
  }
  input[type="color"] {
    flex: 0 0 32px;
    background:
      linear-gradient(currentColor, currentColor),
      repeating-conic-gradient(#999 0 25%, #fff 0 50%) 0 0 / 10px 10px;
    cursor: pointer;
  }
  ::-webkit-color-swatch {
    opacity: 0;
  }
  ::-moz-color-swatch {
    opacity: 0;
  }
  input[type="range"] {
    flex: 99 1 40px;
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

  .number,
  .axis,
  .axes {
    position: relative;
    display: flex;
    flex: 1;
  }
  .number::before {
    content: attr(data-sizes);
    flex: none;
    height: 22px;
    max-width: 100%;
    overflow: hidden;
    padding: 0 3px 0 7px;
    white-space: pre;
    visibility: hidden;
  }
  .number input {
    position: absolute;
    padding-right: 0;
  }
  [type="range"] + .number {
    flex-basis: 64px;
  }
  .unit {
    position: relative;
    margin: 3px 4px 0 auto;
    overflow: hidden;
    white-space: pre;
    pointer-events: none;
  }
  :focus + .unit {
    visibility: hidden;
  }
  .axes {
    flex-wrap: wrap;
    gap: 3px;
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
    -webkit-user-select: none;
    user-select: none;
  }
  .axis input {
    padding-left: 16px;
  }
  .axis ::before {
    padding-left: 17px;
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

  .flags {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(104px, 1fr));
    gap: 0 8px;
    padding: 0 8px 4px 20px;
  }
  .flags label {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 24px;
    -webkit-user-select: none;
    user-select: none;
  }
  .flags input:focus-visible {
    outline-offset: 1px;
  }
  .flags :disabled + span {
    color: var(--muted);
  }
  .flags span {
    overflow: hidden;
    text-overflow: ellipsis;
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
    -webkit-user-select: none;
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
`;
