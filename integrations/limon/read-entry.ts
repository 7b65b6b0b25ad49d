import type { XmlElement } from "@rgrove/parse-xml";
import type { Problem } from "../../runtime/index.js";
import { problemAt, type Fault } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import { REQUEST_TYPES, VALUE_TYPES, type LimonParameter } from "./model.js";
import {
  readBoolean,
  readKeyword,
  readNumber,
  readText,
  readValue,
  type Notes,
} from "./read-value.js";
import { childOf, elementsOf, textOf, type Xml } from "./xml.js";

/** A parameter that Limon accepts, with its XML element. */
export interface Entry {
  parameter: LimonParameter;
  element: XmlElement;
  /** Whether Limon could read the value. It only tries once the parameter is set. */
  isReadable: boolean;
}

/** Reads a `Parameter` element, or gives the reasons why Limon would not. */
export function readEntry(xml: Xml, element: XmlElement): Entry | Problem[] {
  const name = textOf(childOf(element, "Description"));
  const named = (fault: Fault): Fault => limonFaults.ofParameter(fault, name, null);
  const faults: Problem[] = [];
  const notes: Notes = {
    fault: (at, fault) => faults.push(problemAt({ line: xml.lineOf(at) }, named(fault))),
    warning: (at, fault) => xml.warn(at, named(fault)),
  };
  const miscased = (tag: string): string => {
    const near = elementsOf(element).find((each) => each.name.toLowerCase() === tag.toLowerCase());
    return near ? `. Letter case matters, so <${near.name}> does not count` : "";
  };
  const required = <Read>(tag: string, read: (child: XmlElement) => Read): Read | undefined => {
    const child = childOf(element, tag);
    if (!child) notes.fault(element, limonFaults.missingElement(tag, miscased(tag)));
    return child && read(child);
  };

  const requestType = required("RequestType", (child) => readKeyword(child, REQUEST_TYPES, notes));
  const description = required("Description", (child) => {
    if (!textOf(child)) notes.fault(child, limonFaults.emptyDescription);
    return readText(child, notes);
  });
  const valueType = required("valueType", (child) => readKeyword(child, VALUE_TYPES, notes));
  const index = required("Index", (child) => Number(readNumber(child, "int", notes)));
  const flag = childOf(element, "IsSet");
  const isSet = flag !== undefined && readBoolean(flag, notes);
  if (!flag && miscased("IsSet"))
    notes.warning(element, limonFaults.miscasedIsSet(miscased("IsSet")));
  if (!valueType) return faults;

  let isReadable = true;
  const silent: Notes = { fault: () => (isReadable = false), warning: () => {} };
  const value = readValue(element, valueType, isSet ? notes : silent);
  if (faults.length > 0 || !requestType || !description || index === undefined) return faults;
  const line = xml.lineOf(element);
  const parameter = { index, requestType, description, valueType, isSet, value, line };
  return { parameter, element, isReadable };
}
