// What the other folders use of the runtime beyond its public entry points.
export { loadBinary, parseBinary } from "./binary/binary.js";
export { crc32 } from "./binary/crc.js";
export { seal } from "./binary/envelope.js";
export { binaryFaults } from "./binary/faults.js";
export { encodeDocument } from "./binary/from-plain.js";
export {
  accepts,
  defineClass,
  defineObject,
  isStruct,
  openView,
  variantOf,
  variantsOf,
  type Binding,
  type ClassBinding,
  type Codec,
  type ValueBinding,
} from "./bindings/binding.js";
export type { InputPort, OutputPort, StageOptions } from "./options.js";
export { portsOf, type Ports } from "./bindings/ports.js";
export type { ValueReader } from "./bindings/calls.js";
export { literals, type Choice, type Literal } from "./bindings/choice.js";
export { hasFlag, namesOfMask, readMask, withFlag } from "./bindings/flags.js";
export { fullFields, fullStoredShape } from "./bindings/contract-1.js";
export {
  fieldNamed,
  describe,
  heldShape,
  inSourceOrder,
  inWords,
  type Field,
  type FieldSpec,
} from "./bindings/field.js";
export { inPlace } from "./bindings/in-place.js";
export { defineRegistry, Registry } from "./bindings/registry.js";
export { createRegistry } from "./features/all.js";
export { TrialReader } from "./features/side-effects.js";
export { markedClassOf, untypedKindOf, type UntypedKind } from "./features/untyped.js";
export { readRows } from "./bindings/rows.js";
export { dispatch, presentShape, tupleItem, type FieldShape } from "./bindings/shape.js";
export { untagged } from "./bindings/members.js";
export type { Member, OneOf } from "./bindings/one-of.js";
export { propertyNamed } from "./features/indexed.js";
export { mayNeedTag } from "./features/one-of.js";
export { versionsOf } from "./bindings/versions.js";
export { Copier } from "./copy/copier.js";
export { decode } from "./cvars/decode.js";
export type { ReservedName } from "./cvars/names.js";
export { CvarSet } from "./cvars/set.js";
export { Variable } from "./cvars/variable.js";
export { isLike } from "./data/collections.js";
export { allowsEmptySlots, appended, hasEmptySlots, isSound, isSparse } from "./data/sparse.js";
export {
  addTo,
  escapeKey,
  Invalid,
  isList,
  isClassMarker,
  isMarker,
  isOneValue,
  isPlain,
  isUndefined,
  Link,
  mapChildren,
  markedNumber,
  MAX_DEPTH,
  memo,
  numberToData,
  put,
  sameData,
  sized,
  UNDEFINED,
  unescapeKey,
  UNKNOWN_DEFAULT,
  type Data,
  type DataObject,
  type Fields,
} from "./data/data.js";
export { anyOf, describeValue, quote } from "./data/describe.js";
export {
  checkDocument,
  checkVersions,
  compareIds,
  DOCUMENT_FORMAT,
  isDocument,
  MAX_SIZE,
  type DocumentData,
  type Row,
  type Versions,
} from "./data/document.js";
export { decodeText, encodingOf, type TextEncoding } from "./data/encoding.js";
export { keptFields } from "./data/kept.js";
export {
  Existing,
  LostTarget,
  noteId,
  Origins,
  UnknownObject,
  type Origin,
  type Source,
} from "./data/origin.js";
export {
  attempt,
  describeProblem,
  detailsOf,
  faultOf,
  hasFault,
  problemAt,
  problemsOf,
  reason,
  refuse,
  segmentsOf,
  warnInConsole,
} from "./error.js";
export type { VectorShape } from "./hand-written/shapes.js";
export { loadJson } from "./json/json.js";
export { parseJson } from "./json/parse.js";
export { printDocument } from "./json/print.js";
export { Builder, type ContextOption } from "./load/builder.js";
export { runAfterLoad } from "./load/hooks.js";
export {
  fillObjects,
  finishObjects,
  readObjects,
  startLoading,
  type Loading,
  type Read,
} from "./load/load-document.js";
export { LIVE as LIVE_SUPPLY } from "./load/live-supply.js";
export { LOADS_AT_ONCE } from "./load/loads-at-once.js";
export type {
  Contents,
  HistorySpec,
  PastField,
  PastMember,
  PastShape,
  PastType,
  StepSpec,
} from "./load/history.js";
export { hasMigrations, migrate, newerVersion } from "./load/migrate.js";
export { Migration, type Runner } from "./load/migration.js";
export { migrationFaults, runSteps, underDaysNames, type Run } from "./load/run-steps.js";
export { entryFor, stepsFrom, type Step } from "./load/steps.js";
export { Reader } from "./load/reader.js";
export { Table, type Resolve } from "./load/table.js";
export type { ClassRequestType, CvarOptions, FieldHints } from "./options.js";
export { assignData, liveData } from "./parameters/assign.js";
export { formOf, REFERENCES } from "./parameters/generic-forms.js";
export { sortOf } from "./parameters/generic.js";
export type { ParameterEdit } from "./parameters/parameter.js";
export { outdatedPeers } from "./peers.js";
export { SCHEMA_KEY, type PlainForm } from "./plain/form.js";
export { tryPlain } from "./plain/try-plain.js";
export { PlainDocument } from "./plain/to-document.js";
export { documentToPlain } from "./plain/to-plain.js";
export { plainVersionOf } from "./plain/version.js";
export { withNearest, withSuggestion } from "./problems/suggest.js";
export { checker, coreFaults, expected, invalid } from "./problems/core-faults.js";
export { documentFaults } from "./problems/document-faults.js";
export { defineFaults, Fault } from "./problems/fault.js";
export { describePath, isWithin, rowOf, type Key, type Path, type Where } from "./problems/path.js";
export { leaveOut } from "./save/profile.js";
export { DocumentSink, saveDocument, writeDocument } from "./save/save-document.js";
export { Writer } from "./save/writer.js";
export { runSetters } from "./setters/loadings.js";
export { settersOf } from "./setters/classes.js";
export { fillableTypeOf, type Class } from "./value-type.js";
export {
  collectWidgets,
  type ClassWidgets,
  type RowOptions,
  type Rows,
  type ValueWidgets,
  type WidgetBuilder,
  type Widgets,
} from "./widgets.js";
export type MarkerName = Exclude<keyof typeof import("./markers.js"), "defineKind">;
