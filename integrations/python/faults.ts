import { defineFaults, reason } from "../../runtime/internal.js";

const KEPT = "The world goes on without it, and its saved data is kept";
const STALE = "since it was recorded. Run `reflectory python`";

/** The faults of Python scripts in a running world. */
export const pythonFaults = /* @__PURE__ */ defineFaults({
  scriptInNoWorld: "Python runs in a world, and this object is in none",
  newerScriptRecord:
    "These scripts were recorded by a newer Reflectory. Update it, or record them again",
  pythonNotStarted: (error: unknown) => `Python could not start: ${reason(error)}. ${KEPT}`,
  brokenScript: (error: unknown) => `This script cannot be loaded. ${KEPT}. ${reason(error)}`,
  changedScriptClass: (name: string, exists: boolean) =>
    `${name} ${exists ? "has other parameters" : "has gone"} ${STALE}. ${KEPT}`,
  changedScriptMethods: (name: string) => `${name} has other methods ${STALE}`,
});
