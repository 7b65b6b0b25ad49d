import { css } from "./css.js";

/** `docs/inspector.md` lists the variables that a host may set. */
export const colors: string = css`
  --background: var(--reflectory-background, light-dark(#f7f7f9, #22242a));
  --surface: var(--reflectory-surface, light-dark(#ebecf0, #2b2e36));
  --field: var(--reflectory-field, light-dark(#ffffff, #17181c));
  --border: var(--reflectory-border, light-dark(#cfd2da, #3b3f4a));
  --text: var(--reflectory-text, light-dark(#1d2027, #e3e5ea));
  --muted: var(--reflectory-muted, light-dark(#5b6170, #a0a6b4));
  --accent: var(--reflectory-accent, light-dark(#2563d8, #6ba4ff));
  --danger: var(--reflectory-danger, light-dark(#b8261f, #ff9189));
  --warning: var(--reflectory-warning, light-dark(#8a5200, #f3bd5c));
`;

export const theme: string = css`
  :host {
    ${colors}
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
`;
