export { checkScripts } from "./check.js";
export { scriptsOf, writeRecord } from "./record.js";
