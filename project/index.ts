// A user's project on disk: its content files, its schema and their history.
export { checkLocation } from "./content/assets.js";
export { encodeLike, hasComments } from "./content/encoding.js";
export { parseFile, readContent, type Parsed } from "./content/files.js";
export { contentSchema } from "./content/json-schema.js";
export { problemsOf, type OpenFile } from "./content/open.js";
export { diagnose } from "./content/problems.js";
export { Resources, writeProducts } from "./content/products.js";
export { replaceAll } from "./content/replace.js";
export { count } from "./count.js";
export { mergeDocuments } from "./merge/documents.js";
export { mapThree, type Three } from "./merge/values.js";
export { CHANGELOGS } from "./schema/changelog.js";
export { beyond, diagnoseBreaks, diagnoseChanges, some, withCost } from "./schema/findings.js";
export { ACCEPTED, lockProblem, readHistory, type History } from "./schema/history.js";
export { withWorkspace, Workspace, type CommandOptions } from "./schema/workspace.js";
