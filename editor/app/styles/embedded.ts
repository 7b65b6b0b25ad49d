import { css } from "../../inspector/internal.js";

/**
 * Styles for an inspector within the editor, which has its own titles and undo. A mark means an
 * override here, so a value that merely differs from its default has none.
 */
export const embedded: string = css`
  .bar,
  .changed:not(.override)::before {
    display: none;
  }
  .changed:not(.override) > .head > label {
    font-weight: inherit;
  }
  .changed:not(.override, :hover, :focus-within) > .tool.reset {
    opacity: 0;
  }
  .override > .head > label,
  .override .tool:is(.apply, .reset) {
    color: var(--accent);
  }
`;
