import { quote } from "../data/describe.js";
import { defineFaults } from "../problems/fault.js";

/** The faults of plain data, beyond those of a load. */
export const plainFaults = /* @__PURE__ */ defineFaults({
  plainReference:
    "Plain data cannot refer to an object. Mark the field `inline` if the object is a part of its owner, store a name instead, or use a document",
  heldTwice: "This object is held twice, and plain data has it in one place. Use a document",
  missingPlainVersion: (id: string, today: string) =>
    `The class ${quote(id)} has migrations, so its data needs a "$version": ${today} for today's fields, or 1 if it was written before the first step`,
  twoVersions: (id: string) =>
    `Another ${quote(id)} within this object has another "$version". Bring both to the same`,
});
