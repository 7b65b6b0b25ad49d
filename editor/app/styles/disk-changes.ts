import { css } from "../../inspector/internal.js";

/** The notices of changes on disk, and the table of a conflict. */
export const diskChanges: string = css`
  .disk-notices {
    position: fixed;
    z-index: 900;
    bottom: 36px;
    left: 50%;
    display: grid;
    gap: 6px;
    width: max-content;
    max-width: min(620px, 90vw);
    max-height: 40vh;
    overflow-y: auto;
    translate: -50%;
  }
  .disk-notices > div {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 40px;
    padding: 7px 8px 7px 12px;
    border-color: var(--warning);
    box-shadow: none;
    overflow-wrap: anywhere;
  }
  .disk-notices span:first-child {
    display: flex;
  }
  .disk-notices .button {
    flex: none;
    margin-left: auto;
  }
  .differences {
    max-height: 50vh;
    overflow: auto;
  }
  .differences table {
    width: 100%;
    border-collapse: collapse;
  }
  .differences :is(th, td) {
    min-width: 90px;
    padding: 5px 16px 5px 0;
    border-bottom: 1px solid var(--border);
    text-align: start;
    vertical-align: top;
  }
  .differences th {
    color: var(--muted);
    font-weight: normal;
  }
`;
