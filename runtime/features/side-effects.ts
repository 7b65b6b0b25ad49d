// For classes whose constructors, factories or setters do more than make values. A load of such
// classes first reads the whole file on trial, with empty stand-ins, so that one that fails has run none.
// It also brings `runtime/setters/`, which every class with a setter needs.
import { decoderFor } from "../binary/trial-decoder.js";
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Copier } from "../copy/copier.js";
import { addTo, UNKNOWN_DEFAULT, type Data, type DataObject, type Fields } from "../data/data.js";
import { quote } from "../data/describe.js";
import type { DocumentData } from "../data/document.js";
import { containers } from "../data/items.js";
import { keepFields } from "../data/kept.js";
import { rawOf } from "../data/raw.js";
import { problemAt } from "../error.js";
import { Builder } from "../load/builder.js";
import { Cursor, savedName, type Frame } from "../load/cursor.js";
import {
  readObjects,
  refuseProblems,
  startLoading,
  type Loading,
  type LoadOptions,
} from "../load/load-document.js";
import { Reader } from "../load/reader.js";
import { copyValue, SHALLOW } from "../load/snapshot.js";
import { Table } from "../load/table.js";
import { coreFaults } from "../problems/core-faults.js";
import { defineFaults, type Fault } from "../problems/fault.js";
import { Writer } from "../save/writer.js";
import { createTrialValues, reachesOut, settersOf } from "../setters/classes.js";
import { edit } from "../setters/edit.js";
import { runSetters } from "../setters/loadings.js";
import { isObserved } from "../setters/observables.js";
import { Setters } from "../setters/setters.js";
import { fillableTypeOf } from "../value-type.js";

const faults = /* @__PURE__ */ defineFaults({
  missingContext: (id: string) => `A ${quote(id)} needs a context. Pass it as "context"`,
});

const TOO_FEW = `, and "into" has too few. If they come and go, give the class a static create in place of construct: false`;

export function sideEffectSupport(): void {
  Object.assign(Builder.prototype, { prepareFor, decoderFor, obstacleTo, savedFields, tryLoading });
  Object.assign(Builder.prototype, { endTrial, draftFor, finishSetters, editWithSetters });
  Object.assign(Cursor.prototype, { watch, watchAccessors, noteAbsent });
  containers.itemsOf = itemsOfContainer;
}

function itemsOfContainer(value: unknown): unknown[] | undefined {
  try {
    const stored = fillableTypeOf(value)?.toData(value as object);
    return Array.isArray(stored) ? stored : undefined;
  } catch {
    // As for a destroyed group. Filling it fails too, with its path.
    return undefined;
  }
}

function noteAbsent(this: Reader, self: object, field: Field): void {
  const { builder } = this;
  if (!builder.isTrial) addTo(settersIn(builder).absent, rawOf(self), field);
}

function settersIn(builder: Builder): Setters {
  return (builder.setters ??= new Setters(builder.registry));
}

function hasSetters(binding: ClassBinding, self: object): boolean {
  return settersOf(binding).length > 0 || isObserved(binding, self);
}

function draftFor(
  this: Builder,
  binding: ClassBinding,
  self: object,
  live?: object,
): Fields | undefined {
  const isPlain = binding.setters?.length === 0 && !binding.sideEffects && !this.setters;
  if (isPlain || this.isTrial) return undefined;
  const isDrafted = hasSetters(binding, self);
  if (live && (isDrafted || this.setters?.remembersAll)) settersIn(this).remember(binding, self);
  return isDrafted ? settersIn(this).draftFor(binding, self) : undefined;
}

function finishSetters(loading: Loading, root: unknown): void {
  const { problems, builder } = loading.reader;
  // A file that is refused anyway runs no setter of a live object.
  if (problems.length === 0 || !builder.live) runSetters([[loading, root]]);
  refuseProblems(loading.reader);
  loading.reader.watchAccessors!();
}

function editWithSetters(
  this: Builder,
  self: object,
  fields: Field[],
  values: Fields,
  putBack: () => void,
): boolean {
  if (!hasSetters(this.registry.require(self), self)) return false;
  edit(this, self, fields, values, putBack);
  return true;
}

/** A load that fails throws its new objects away and puts the fields of live ones back, which undoes no more. */
function prepareFor(this: Builder, classes: ClassBinding[]): void {
  const { live, registry } = this;
  const withAccessors = classes.filter(({ fields }) => fields.some(({ accessor }) => accessor));
  if (live && withAccessors.length > 0) {
    live.log.copier = {
      ...SHALLOW,
      value: (value, id) => copyValue(registry, value, id),
    } as Copier;
  }
  const withSetters = classes.filter((binding) => settersOf(binding).length > 0);
  if (withSetters.length > 0) settersIn(this).remembersAll = withSetters.some(reachesOut);
  // A class that has no drafts would run a live object's setters as it is read.
  const isUnsafe = (each: ClassBinding): boolean => reachesOut(each) || !withSetters.includes(each);
  this.isTrial =
    classes.some(({ sideEffects }) => sideEffects) || (!!live && withAccessors.some(isUnsafe));
}

/** A setter may copy what it is given and so shed its kept data: the field keeps it all again. */
function watch(this: Cursor, frame: Frame): void {
  const { field, saved } = frame;
  if (saved === undefined) return;
  (this.watched ??= []).push([
    { ...frame },
    { field: field!, data: this.keep(saved), seen: undefined },
  ]);
}

function watchAccessors(this: Cursor, owner = (self: object): object => self): void {
  for (const [{ self, codec }, standIn] of this.watched ?? []) {
    const target = owner(self);
    const kept = keepFields(target);
    kept.standIns = kept.standIns.filter(({ field }) => field !== standIn.field);
    const data = new Writer(this.registry).fields(target, codec);
    kept.standIns.push({ ...standIn, snapshot: data[standIn.field.name] });
  }
}

function obstacleTo(this: Builder, binding: ClassBinding, live?: object): Fault | undefined {
  const { id, construct, needsContext } = binding;
  if (!construct && !live) return coreFaults.notConstructed(id, this.live && TOO_FEW);
  const needs = live ? needsContext === "afterLoad" : needsContext;
  return needs && this.context === undefined ? faults.missingContext(id) : undefined;
}

function savedFields({ fields }: ClassBinding, data: DataObject = {}): DataObject {
  const names = fields.map((field) => [field.key, savedName(field, data)]);
  return Object.fromEntries(names.flatMap(([key, name]) => (name ? [[key, data[name]]] : [])));
}

/** Reads into stand-ins. No factory or setter runs, and no live object changes. */
export class TrialReader extends Reader {
  /** How many structs and references have been read. */
  #objects = 0;

  override reference<Result>(...types: string[]): Result {
    this.#objects++;
    return super.reference(...types);
  }

  /** A value that holds an object has only a stand-in to be made of, so it stays in its stored form. */
  override value<Result>(id: string): Result {
    const objects = this.#objects;
    return super.value(id, () => this.#objects === objects);
  }

  override create(binding: ClassBinding, data?: DataObject, live?: object): object | undefined {
    const obstacle = data && isStruct(binding) && this.builder.obstacleTo?.(binding, live);
    this.#objects++;
    this.builder.willReachOut ||= binding.sideEffects && !live;
    if (obstacle) return this.reject(obstacle, undefined);
    const standIn = Object.create(binding.class().prototype) as object;
    if (live) (this.paired ??= new Map()).set(standIn, live);
    return standIn;
  }

  protected override fillFields(
    _: object,
    binding: ClassBinding,
    data: DataObject,
    live?: object,
  ): void {
    const view = live && openView(binding, live);
    this.fill(createTrialValues(binding), binding, data, UNKNOWN_DEFAULT, view);
  }
}

/** A trial keeps nothing, so the rows that it reaches are those that the game is given. */
class TrialTable extends Table {
  override keep(whole: Data): Data {
    return whole;
  }
}

function tryLoading(this: Builder, document: DocumentData, options: LoadOptions): void {
  if (!this.isTrial) return;
  const { registry } = this;
  const { resolve, as } = options;
  this.live?.freeStructs();
  const createReader = (table: Table): Reader => new TrialReader(registry, table, this);
  const loading = startLoading(registry, document, resolve, this, createReader, TrialTable);
  const { table, reader } = loading;
  readObjects(loading, as);
  for (const { row, live, binding } of table.reached) {
    const obstacle = binding && obstacleTo.call(this, binding, live);
    if (obstacle) reader.problems.push(problemAt(row!, obstacle));
  }
  refuseProblems(reader);
  this.tried = table;
  if (this.live?.mustRepeat) tryLoading.call(this, document, options);
  else endTrial.call(this);
}

/** A constructor may change any live object, as when it enters itself in a marked list. A load that fails undoes that too. */
function endTrial(this: Builder): void {
  const { live } = this;
  this.isTrial = false;
  live?.freeStructs();
  if (!live || !this.willReachOut) return;
  settersIn(this).rememberAll([live.roots, live.survey().objects.map(({ self }) => self)]);
}
