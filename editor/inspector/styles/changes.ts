import { css } from "./css.js";

/** The list of changes, and the mark of a tuned row, which is a dot where a word has no room. */
export const changes: string = css`
  .heading {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 8px 8px 8px 12px;
    background: var(--surface);
    border-block: 1px solid var(--border);
  }
  .heading > b {
    flex: 1;
  }
  .heading > button {
    cursor: pointer;
  }
  .change,
  [role="status"] > * {
    margin: 0;
    padding: 4px 4px 4px 12px;
    overflow-wrap: anywhere;
  }
  .change {
    display: flex;
  }
  .change > div,
  .change .problem {
    flex: 1;
    padding: 0;
  }
  del {
    color: var(--muted);
  }
  .mark.tuned {
    color: var(--accent);
  }
  @container (width < 400px) {
    .mark.tuned {
      height: 0;
      padding: 0;
      border-width: 3px;
      font-size: 0;
    }
  }
`;
