// What the other folders use of the generator beyond its public entry point. It loads no compiler.
export { analyse, type SoundProject } from "./analyse.js";
export { attempt } from "./cache/disk.js";
export { idFault } from "./check/ids.js";
export { loadProject } from "./config/index.js";
export { configFileOf, type ProjectOptions } from "./config/location.js";
export { isError } from "./diagnostics/diagnostic.js";
export { siteAt, siteOfLine, siteOnLine, Stop, type CommandCode } from "./diagnostics/stop.js";
export { errorCause, errorCode } from "./diagnostics/system-error.js";
export { historyOf } from "./emit/history-spec.js";
export { emit } from "./emit/index.js";
export { editorIndexPath, indexPath } from "./emit/names.js";
export { loadPrettier, optionsFor, resolveFrom } from "./format/prettier.js";
export type { Progress } from "./generate.js";
export type { Purpose } from "./emit/scope.js";
export { readLock, readLockAt, readRecentLocks } from "./lock/baseline.js";
export { TYPESCRIPT, type Change, type Dialect } from "./lock/change.js";
export { CVARS } from "./lock/compare-cvars.js";
export { compareLocks } from "./lock/compare.js";
export { Census, type Hit } from "./lock/cost.js";
export { printLock } from "./lock/file.js";
export { lockForBindings } from "./lock/for-bindings.js";
export { withHistory } from "./lock/history.js";
export { findCvar, lockOf, sortedRecord, tidy } from "./lock/from-model.js";
export {
  is,
  LOCK_FORMAT,
  membersOf,
  namesObjects,
  own,
  present,
  type Lock,
  type LockedClass,
  type LockedField,
  type LockedFields,
  type LockedStep,
  type LockedType,
  type Snapshot,
} from "./lock/lock.js";
export { withFormerBases, withPackages } from "./lock/packages.js";
export { successor } from "./lock/pairing.js";
export { shiftedStepConstants } from "./lock/step-constants.js";
export { STORED_FORMS } from "./lock/stored-forms.js";
export type {
  ClassModel,
  CvarModel,
  FieldModel,
  HandWrittenModel,
  Model,
  ObjectModel,
  ValueTypeModel,
} from "./model/model.js";
export {
  byShape,
  mapShape,
  membersOfShape,
  TYPED_ARRAYS,
  type ChoiceMember,
  type ChoiceShape,
  type OneOfShape,
  type Shape,
  type ShapeTable,
} from "./model/shape.js";
export { displayPath, findAbove, importPath, isWithin, realPath, withParents } from "./paths.js";
export type { DataGlob, Project } from "./project.js";
export { memo, reachableFrom, sortedBy, unique } from "./scan/collections.js";
export { createSession, type Session } from "./session.js";
export { didYouMean } from "./suggest.js";
export { compareText, count, isIdentifier } from "./text.js";
export { watch } from "./watch/index.js";
export { writeAtomically, type FileChange } from "./write/atomic.js";
export { isOurs } from "./write/ownership.js";
export { kindOf, savedMembers } from "./lock/saved-members.js";
