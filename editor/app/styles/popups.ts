import { css } from "../../inspector/internal.js";

/** Menus, pickers, dialogs and notices. */
export const popups: string = css`
  .raised {
    box-shadow: 0 8px 28px #0009;
  }
  .popup {
    max-height: calc(100vh - 8px);
    outline: 0;
  }
  .menu {
    min-width: 190px;
  }
  .menu button,
  .picker [role="option"] {
    gap: 28px;
    height: 25px;
    padding: 0 10px;
    border-radius: 4px;
    outline: 0;
    cursor: pointer;
  }
  .menu hr {
    margin: 4px 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
  .picker {
    width: 290px;
  }
  .picker input {
    width: 100%;
    margin-bottom: 4px;
  }
  .picker [role="listbox"] {
    max-height: 300px;
    overflow: hidden auto;
  }

  .dialog {
    min-width: 360px;
    max-width: min(720px, 90vw);
    padding: 18px;
    overflow-wrap: anywhere;
    -webkit-user-select: text;
    user-select: text;
  }
  .dialog::backdrop {
    background: #0006;
  }
  .dialog h2 {
    margin: 0 0 14px;
    font-size: 14px;
  }
  .dialog ul {
    padding-left: 18px;
    line-height: 20px;
  }
  .dialog pre {
    max-height: 50vh;
    padding: 10px;
    overflow: auto;
    border-radius: 4px;
    background: var(--field);
  }
  .dialog .fault {
    max-width: 322px;
    min-height: 16px;
    margin: 6px 0 -10px;
  }
  .dialog footer {
    display: flex;
    flex-direction: row-reverse;
    gap: 8px;
    margin-top: 16px;
  }
  .dialog .button {
    min-width: 76px;
    height: 28px;
  }
  .field {
    display: grid;
    grid-template-columns: 72px 1fr;
    align-items: center;
  }

  .toast {
    position: fixed;
    z-index: 1000;
    top: 84px;
    left: 50%;
    display: flex;
    gap: 8px;
    max-width: 560px;
    padding: 10px 14px;
    border-color: var(--danger);
    translate: -50%;
    white-space: pre-line;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .curtain[open] {
    position: fixed;
    z-index: 2000;
    inset: 0;
    display: grid;
    place-content: center;
    width: 100vw;
    max-width: none;
    height: 100vh;
    max-height: none;
    padding: 10vw;
    border: 0;
    outline: 0;
    background: var(--field);
    color: var(--muted);
    text-align: center;
  }
  .curtain h1 {
    margin: 0;
    color: var(--text);
    font-size: 18px;
  }
  .curtain pre {
    color: var(--danger);
    text-align: start;
  }
`;
