// What the other folders use of worlds beyond their public entry point.
export {
  basesOf,
  copyDocument,
  deleteDocument,
  deleteKeepingRoots,
  migrateAll,
  nameFault,
  renameDocument,
  type Documents,
} from "./authoring/documents.js";
export { asStored, Edit } from "./authoring/edit.js";
export { editFaults } from "./authoring/faults.js";
export { DECODED_TYPES, faultOfFile, type FileFault } from "./authoring/file-formats.js";
export { createInspection } from "./authoring/inspect.js";
export { storeLive } from "./authoring/live.js";
export { distinctNames, Names, unusedOverrideOf } from "./authoring/names.js";
export { dropOverride, isPlacement } from "./authoring/overrides.js";
export { pack, type Products } from "./authoring/pack.js";
export { resave } from "./authoring/resave.js";
export {
  chosenScene,
  errorsOf,
  isPlainLocation,
  review,
  reviewFaults,
  reviewLoads,
  type CheckFile,
  type Review,
} from "./authoring/review.js";
export { attach, copyOf, redirect } from "./authoring/structure.js";
export { highestIdOf, withUsedIds } from "./authoring/used-ids.js";
export { ModelClip, StartedSound } from "./classes/components.js";
export type { AssetRecord } from "./classes/documents.js";
/** @internal As its declaration is, or the built declarations would name a class that they lack. */
export { ComponentOwners } from "./classes/entity.js";
export { WorldState } from "./classes/state.js";
export { brokenRow, Expander, flatten } from "./content/expand.js";
export { contentFaults } from "./content/faults.js";
export { Content } from "./content/content.js";
export { nameOf, withWorld } from "./content/files.js";
export {
  checkInstance,
  ENTITY,
  headOf,
  INSTANCE,
  isInstance,
  keyOf,
  mapOverrides,
  PREFAB,
  ROOT_KEY,
  SCENE,
  typesIn,
  type InstanceRow,
  type Override,
} from "./content/instance.js";
export { Library, rootOf, rowsOf, type Migrated } from "./content/library.js";
export { SharedObjects, type Objects, type Outcome } from "./content/objects.js";
export {
  closure,
  idOf,
  isReference,
  localId,
  localIdsIn,
  mapReferences,
  ownedIn,
  referencesIn,
  referenceTo,
  renamed,
  underTodaysNames,
  type Reference,
} from "./content/references.js";
export { mirror } from "./math.js";
export { unsetParameters } from "./play/actions.js";
export { playFaults } from "./play/faults.js";
export { hasHook, type Report } from "./play/guard.js";
export { callers, openListeners } from "./play/startup-gate.js";
export { World } from "./play/world.js";
