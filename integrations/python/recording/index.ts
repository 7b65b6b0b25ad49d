// Records a project's Python classes as a TypeScript module. It runs in Node, and no game ships it.
export { scriptsOf, withScripts, writeRecord } from "./record.js";
export { keepRecorded } from "./watch.js";
