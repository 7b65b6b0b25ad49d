import { css } from "./css.js";

/**
 * The bar and the rows. Controls are measured from the right, so that they line up at any depth. One
 * that needs more room takes it from the label, and then goes on a line of its own. Rows far down are
 * laid out when they come into view, unless they may show a tooltip, which that would clip.
 */
export const layout: string = css`
  :host([data-place="over"]) {
    position: fixed;
    inset: 0 0 auto auto;
    z-index: 2147483646;
    width: min(360px, 100%);
    max-height: 100%;
    overflow: auto;
    box-shadow: 0 4px 16px #0006;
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
  #title {
    display: contents;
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

  .row {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    padding: 2px 44px 0 0;
    min-height: 26px;
  }
  :is(.row:nth-child(n + 31), .group:nth-child(n + 6) .row):not(:hover, :focus-within) {
    content-visibility: auto;
    contain-intrinsic-height: auto 24px;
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
  .head,
  .control,
  .axes,
  .axis,
  .number {
    min-width: auto;
    max-width: 100%;
  }
  .row > .control {
    flex: 0 0 calc(var(--reflectory-control-width, 66cqi) - 48px);
    flex-wrap: wrap;
    max-width: calc(100% - 4px);
    margin: 0 0 2px auto;
  }
  .kind {
    display: flex;
    flex: 99 1 52px;
  }
  .kind:not(:only-child) {
    max-width: 84px;
  }
  .head .kind:not(:only-child) {
    flex: 0 0 22px;
    min-width: 0;
  }
  .head {
    position: relative;
    flex: 1 1 64px;
    margin-bottom: 2px;
    padding: 0 6px 0 20px;
  }
  .head > label,
  .summary {
    flex: 1;
    width: 0;
  }
  .item > .row > .head > label {
    width: auto;
  }
  .head > label {
    line-height: 22px;
    -webkit-user-select: none;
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
    touch-action: pan-y;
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
    height: auto;
    min-height: 24px;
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
    height: auto;
    margin-bottom: 4px;
    padding: 5px 4px;
    text-align: start;
    border: 0;
    border-radius: 0;
    background: var(--surface);
    font-weight: 600;
    cursor: pointer;
  }
  .group:has(> [aria-expanded="false"]) {
    padding-bottom: 0;
  }
  .group .title[aria-expanded="false"] {
    margin-bottom: 0;
  }
`;
