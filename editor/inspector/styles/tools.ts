import { css } from "./css.js";

/**
 * A row's accessories: its buttons, marks, tooltip, menu and drop states. The grip is drawn in CSS,
 * since every row has one and an SVG element is slow to make.
 */
export const tools: string = css`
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
  .tool.grip::before {
    content: "";
    width: 8px;
    height: 12px;
    background: radial-gradient(circle, currentColor 0.8px, transparent 1.2px) 0 0 / 4px 4px;
  }
  .row > .tool {
    position: absolute;
    right: 22px;
  }
  .row > .grip {
    right: 4px;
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
    width: 100%;
  }
  .problem {
    padding: 2px 0 2px 20px;
    color: var(--danger);
    overflow-wrap: anywhere;
  }
  .action .problem {
    padding-inline: 0;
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
  .head ~ * > .tooltip::before {
    content: attr(data-label) / "";
    display: block;
    font-weight: 600;
  }
  :is(.head:hover:not(:active), .grip:focus-visible, .action > button:is(:hover, :focus-visible))
    ~ .notes
    > .tooltip {
    display: block;
  }

  .menu button {
    gap: 24px;
    height: 24px;
    padding: 0 8px;
    border: 0;
    background: none;
  }
  .menu button:enabled:is(:hover, :focus) {
    background: color-mix(in srgb, var(--accent) 18%, transparent);
  }

  [data-drop="fits"] {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  [data-drop="refused"] {
    box-shadow: inset 0 0 0 1px var(--danger);
    opacity: 0.6;
  }
`;
