import { css } from "./css.js";

export const consoleStyles: string = css`
  :host {
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--background);
    color: var(--text);
    font: var(--reflectory-console-font, 13px/18px ui-monospace, Menlo, Consolas, monospace);
    text-align: start;
    pointer-events: auto;
  }
  :host([hidden]),
  [hidden] {
    display: none;
  }
  :host([data-place="over"]) {
    position: fixed;
    inset: 0 0 auto;
    z-index: 2147483647;
    height: var(--reflectory-console-height, 45vh);
    background: color-mix(in srgb, var(--background) 96%, transparent);
    box-shadow: 0 4px 16px #0006;
  }
  @media (prefers-reduced-motion: no-preference) {
    :host([data-place="over"]) {
      animation: drop 0.12s ease-out;
    }
  }
  @keyframes drop {
    from {
      translate: 0 -100%;
    }
  }

  /* With column-reverse, the log follows new lines unless the user has scrolled it. */
  .log {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column-reverse;
    min-height: 36px;
    padding: 6px 10px;
    overflow-y: auto;
    overscroll-behavior: contain;
    scrollbar-width: thin;
    -webkit-user-select: text;
    user-select: text;
  }
  :host([data-place="inline"]) .log {
    max-height: 100vh;
  }
  .log:focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .line {
    min-height: 1lh;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .warning {
    color: var(--warning);
  }
  .error {
    color: var(--danger);
  }
  .typed {
    color: var(--accent);
  }
  .typed::before,
  .prompt::before {
    content: "> " / "";
    white-space: pre;
  }
  [data-count]::after {
    content: " ×" attr(data-count);
    color: var(--muted);
  }

  .prompt {
    position: relative;
    display: flex;
    align-items: center;
    padding: 0 10px;
    border-block: 1px solid var(--border);
    background: var(--field);
    color: var(--muted);
  }
  .prompt:focus-within {
    border-bottom-color: var(--accent);
    color: var(--accent);
  }
  input {
    flex: 1;
    padding: 6px 0;
    border: 0;
    outline: 0;
    background: none;
    color: var(--text);
    font: inherit;
  }
  ::placeholder,
  .help,
  .more {
    color: var(--muted);
  }

  .candidates {
    position: absolute;
    top: calc(100% + 1px);
    left: 2ch;
    max-width: min(100% - 4ch, 100ch);
    padding: 3px 0;
    border: 1px solid var(--border);
    background: var(--surface);
    color: var(--text);
  }
  :host([data-place="inline"]) .candidates {
    top: auto;
    bottom: calc(100% + 1px);
  }
  [role="listbox"] {
    display: grid;
    grid-template-columns: max-content fit-content(20ch) minmax(0, auto);
    column-gap: 2ch;
  }
  [role="option"] {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    cursor: pointer;
  }
  [role="option"],
  .more {
    padding: 1px 9px;
  }
  [role="option"] > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [role="option"]:is(:hover, [aria-selected="true"]) {
    background: var(--field);
  }
  [aria-selected="true"] {
    box-shadow: inset 2px 0 var(--accent);
  }
  .value {
    color: var(--accent);
  }
`;
