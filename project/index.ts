// A user's project on disk: its content files, its schema and the work of the commands. Nothing here prints.
// Importing this loads neither the compiler nor esbuild.
export { commandArguments } from "./command-line.js";
export { planBuild } from "./commands/build.js";
export { checkSchema, checkWorkspace, type CheckOptions } from "./commands/check.js";
export { diffSchema } from "./commands/diff.js";
export { jsonSchemaOf } from "./commands/json-schema.js";
export { planLock, type LockOptions } from "./commands/lock.js";
export { mergeFiles } from "./commands/merge.js";
export { planMigration } from "./commands/migrate.js";
export { checkFile } from "./content/assets.js";
export { encodeLike, hasComments } from "./content/encoding.js";
export { readContent, type Content, type ContentFile } from "./content/files.js";
export { diagnose } from "./content/problems.js";
export { replaceAll } from "./content/replace.js";
export { editDataFile, type DataEdit } from "./data/edit.js";
export { findDataFiles, parseDataFile, readDataFile, type DataFile } from "./data/files.js";
export type { GameHost } from "./game/index.js";
export { isEnvironmentError } from "./game/unavailable.js";
export { CHANGELOGS } from "./schema/changelog.js";
export { withCost } from "./schema/findings.js";
export { Workspace, type Scripts } from "./schema/workspace.js";
