// The lines of the Problems panel that have a remedy, the same list in a dialog, and that of overrides.
import { css } from "../../inspector/internal.js";

export const problems = css`
  .findings li {
    display: flex;
    align-items: start;
  }
  .findings li > .button {
    flex: none;
    width: auto;
    margin: 1px 8px;
    padding: 2px 8px;
  }
  .dialog:has(.findings, .source) {
    width: 760px;
    max-width: 90vw;
  }
  .dialog .findings {
    max-height: 50vh;
    margin: 0 -10px;
    padding: 0;
    overflow: auto;
  }
  .dialog .source {
    white-space: pre-wrap;
  }

  .instance-bar .count {
    flex: 1;
    color: #b9c2d6;
    text-align: start;
  }
  .instance-bar .count[aria-expanded] {
    text-decoration: underline dotted;
  }
  .overrides {
    margin: 0;
    padding: 0 8px 6px;
    background: #24314a;
    list-style: none;
  }
  .overrides li {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 1px 0;
  }
  .overrides li > :first-child {
    flex: 1;
    overflow-wrap: anywhere;
  }
  .overrides .button {
    padding: 0 7px;
  }
`;
