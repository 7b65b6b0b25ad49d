import type { XmlElement } from "@rgrove/parse-xml";
import { refuse } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import { AXES, REQUEST_TYPES, sameValue, VALUE_TYPES, type LimonParameter } from "./model.js";
import type { Entry } from "./read-entry.js";
import type { NewElement, Splice, Splicer } from "./splicer.js";
import { writeBoolean, writeKeyword, writeNumber, WRITERS, writeText } from "./write-value.js";
import { childOf, elementsOf } from "./xml.js";

type Property = Exclude<keyof LimonParameter, "line">;

function writeValue({ valueType, value, isSet }: LimonParameter): NewElement[1] {
  writeKeyword(valueType, VALUE_TYPES);
  const markup = WRITERS[valueType](value, isSet);
  return typeof markup === "string" ? markup : AXES.map((axis, at) => [axis, markup[at]!]);
}

function writeDescription({ description }: LimonParameter): string {
  return writeText(description) || refuse("", limonFaults.unwritableDescription);
}

/** The children of a `Parameter`, in Limon's order. */
const CHILDREN: [Property, string, (parameter: LimonParameter) => NewElement[1]][] = [
  ["requestType", "RequestType", ({ requestType }) => writeKeyword(requestType, REQUEST_TYPES)],
  ["description", "Description", writeDescription],
  ["value", "Value", writeValue],
  ["valueType", "valueType", ({ valueType }) => writeKeyword(valueType, VALUE_TYPES)],
  ["isSet", "IsSet", ({ isSet }) => writeBoolean(isSet)],
  ["index", "Index", ({ index }) => writeNumber(index, "int")],
];

export function sameParameter(a: LimonParameter, b: LimonParameter): boolean {
  return CHILDREN.every(([property]) => sameValue(a[property], b[property]));
}

export function draftEntry(parameter: LimonParameter): NewElement {
  return ["Parameter", CHILDREN.map(([, name, write]) => [name, write(parameter)])];
}

/** Gives children of `parent` their drafts' content, and adds those that it lacks. */
function setChildren(
  splicer: Splicer,
  parent: XmlElement,
  drafts: readonly NewElement[],
): Splice[] {
  const splices: Splice[] = [];
  const missing: NewElement[] = [];
  for (const draft of drafts) {
    const child = childOf(parent, draft[0]);
    if (child) splices.push(splicer.fill(child, draft[1]));
    else missing.push(draft);
  }
  if (missing.length > 0) splices.push(splicer.after(elementsOf(parent).at(-1)!, missing));
  return splices;
}

/** The splices that turn an entry into `wanted`. What is unchanged is neither checked nor touched. */
export function editEntry(splicer: Splicer, entry: Entry, wanted: LimonParameter): Splice[] {
  const { parameter: old, element, isReadable } = entry;
  const becomesSet = wanted.isSet && !old.isSet;
  if (becomesSet) writeValue(wanted);
  const anew = wanted.valueType !== old.valueType || (becomesSet && !isReadable);
  const drafts = CHILDREN.filter(
    ([property]) => (property === "value" && anew) || !sameValue(old[property], wanted[property]),
  ).map(([, name, write]): NewElement => [name, write(wanted)]);

  // Of a vector, only the parts that differ are written.
  const parts = drafts.find(([name]) => name === "Value")?.[1];
  const vector = childOf(element, "Value");
  if (!Array.isArray(parts) || anew || !vector || elementsOf(vector).length === 0) {
    return setChildren(splicer, element, drafts);
  }
  const [before, now] = [old.value, wanted.value] as [number[], number[]];
  const changed = parts.filter((_, at) => !sameValue(before[at], now[at]));
  const others = drafts.filter(([name]) => name !== "Value");
  return [...setChildren(splicer, vector, changed), ...setChildren(splicer, element, others)];
}
