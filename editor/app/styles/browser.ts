import { css } from "../../inspector/internal.js";

/** The panels below the viewport: tiles, problems, the console and the project's own. */
export const browser: string = css`
  .browser .bar .hint {
    flex: 1;
    margin-left: 4px;
  }
  .browser .bar input {
    flex: 0 1 170px;
  }
  .browser > .empty {
    display: grid;
    flex: 1;
    place-content: center;
    margin: 0 6px 6px;
    border: 1px dashed var(--border);
    border-radius: 6px;
  }
  .tiles {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fill, minmax(92px, 1fr));
    align-content: start;
    gap: 2px;
    padding: 0 6px 6px;
    overflow: hidden auto;
  }
  .tile {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: 5px;
    border-radius: 6px;
    text-align: center;
  }
  .tile small {
    font-size: 10px;
    line-height: 13px;
  }
  .tile[aria-selected="true"] small {
    color: var(--text);
  }
  .picture,
  .preview {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    overflow: hidden;
    background: radial-gradient(#383c47, #1b1c21);
  }
  .picture {
    height: 68px;
    margin-bottom: 4px;
    border-radius: 4px;
  }
  .preview {
    height: 192px;
  }
  :is(.picture, .preview) > * {
    grid-area: 1 / 1;
    max-width: 100%;
    max-height: 100%;
  }
  :is(.picture, .preview) > .icon {
    width: 32px;
    height: 32px;
    color: var(--muted);
    stroke-width: 0.8;
  }
  .picture:has(canvas:not(.blank)) > .icon {
    display: none;
  }
  .specimen {
    font-size: 32px;
    line-height: 1.3;
  }
  .preview .specimen {
    font-size: 88px;
  }
  .dot {
    position: absolute;
    top: 9px;
    right: 9px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--warning);
  }

  .findings {
    margin: 0;
    padding: 4px 0;
    list-style: none;
  }
  .findings button {
    display: flex;
    gap: 8px;
    width: 100%;
    padding: 4px 10px;
    text-align: start;
  }
  .findings .plain {
    cursor: text;
    -webkit-user-select: text;
    user-select: text;
  }
  .findings .what {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .findings [role="img"] {
    display: flex;
  }
  .findings small {
    flex: 1 0 30%;
  }

  .console,
  .custom {
    display: block;
    -webkit-user-select: text;
    user-select: text;
  }
  .custom {
    padding: 10px;
  }
  .custom button {
    min-height: 22px;
  }
`;
