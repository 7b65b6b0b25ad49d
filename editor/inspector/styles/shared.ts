import { css } from "./css.js";

/**
 * Icons, the Back button, popups and drop marks, which the level editor's page has too. `raised` is
 * whatever lies over the page: a popup, a tooltip, a dialog or a notice.
 */
export const shared: string = css`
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
  [aria-expanded="true"] > .icon.fold {
    rotate: 90deg;
  }
  button.back {
    display: flex;
    align-items: center;
    gap: 4px;
    width: 100%;
    padding: 0 4px;
    border: 0;
    background: none;
    color: var(--accent);
    overflow: hidden;
    white-space: nowrap;
    cursor: pointer;
  }
  .raised {
    border: 1px solid var(--border);
    border-radius: 6px;
    background: var(--surface);
    color: var(--text);
    box-shadow: 0 4px 16px #0004;
  }
  .raised[popover] {
    inset: auto;
    margin: 0;
    padding: 4px;
  }
  .menu button,
  .raised [role="option"] {
    display: flex;
    align-items: center;
    justify-content: space-between;
    width: 100%;
    white-space: nowrap;
  }
  .menu kbd {
    color: var(--muted);
    font: inherit;
  }
  [data-drop="before"] {
    box-shadow: inset 0 2px var(--accent);
  }
  [data-drop="after"] {
    box-shadow: inset 0 -2px var(--accent);
  }
`;
