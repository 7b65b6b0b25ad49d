import { quote } from "../data/describe.js";
import { defineFaults } from "../problems/fault.js";

/** The faults of text that is not JSON. */
export const jsonFaults = /* @__PURE__ */ defineFaults({
  textCutShort: (wanted: string) => `The text is cut short: it ends where ${wanted} should be`,
  mergeMarkers: "The text has an unresolved merge conflict",
  repeatedName: (name: string) => `${quote(name)} is given twice. Keep one of the two`,
  emptyText: "The text is empty",
  binaryText: "The text has NUL characters: it is binary, or UTF-16 that was read as UTF-8",
});
