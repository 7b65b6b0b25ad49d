// What the other folders use of the scanner. Importing it loads the compiler.
export { readCompilerConfigs, type CompilerConfig } from "./compiler-config.js";
export * from "./config-module.js";
export { findMarkerDecorators } from "./lone-file.js";
export { packageNameOf } from "./packages/manifest.js";
export { readPathAliases, type PathAliases } from "./path-aliases.js";
export { importExtensionOf } from "./program/tsconfig.js";
export {
  annotationOf,
  fieldsAssignedBy,
  startingValueOf,
  type FieldNode,
} from "./syntax/javascript.js";
export * from "./syntax/links.js";
export * from "./syntax/nodes.js";
