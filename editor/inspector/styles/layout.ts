import { css } from "./css.js";

/** The bar and the rows. */
export const layout: string = css`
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
  .kind {
    display: flex;
    flex: 0 1 84px;
    min-width: 0;
  }
  .kind:only-child {
    flex: 1;
  }
  .head {
    position: relative;
    padding: 0 6px 0 20px;
  }
  .head label {
    flex: 1;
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
  .group:has(> [aria-expanded="false"]) {
    padding-bottom: 0;
  }
  .group .title[aria-expanded="false"] {
    margin-bottom: 0;
  }
`;
