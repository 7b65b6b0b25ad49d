import { defineFaults, quote, type Fault } from "../../runtime/internal.js";

/** The faults of Limon's files. */
export const limonFaults = /* @__PURE__ */ defineFaults({
  ofParameter: (cause: Fault, description: unknown, owner: string | null) => {
    const name =
      description && typeof description === "string"
        ? `Parameter ${quote(description)}`
        : "A parameter";
    return `${name}${owner ? ` of ${quote(owner)}` : ""}: ${cause}`;
  },
  ofField: (cause: Fault, path: string) => `${path && `${path}: `}${cause}`,
  toMendFirst: (cause: Fault) => `${cause}. Mend this before changing its list`,
  droppedList: (why: string) => why,
  undecodedXml: (encoding: string) =>
    encoding === "utf-8"
      ? "This line is not UTF-8: the file is damaged, or has another encoding, such as Windows-1252. Save it as UTF-8"
      : "The file is UTF-16, and is damaged or cut short here. Save it as UTF-8",
  miscountedArray: (count: number, given: number) =>
    `The count, which includes itself, is ${count}, but the array has ${given}. Limon ${given > count ? "drops the rest" : "repeats the last"}`,
  halfSavedVector:
    "<Y>, <Z> and <W> are empty. Limon's writer saves w in <X> and loses the rest: fill in all four again",
  utf32Xml: "The file looks like UTF-32. Save it as UTF-8",
  xmlTooLarge: "The file is over 512 MB",
  emptyXml: "The file is empty",
  xmlTooDeep: "The file's elements are nested too deeply to read",
  malformedXml: (cause: string) => `Malformed XML. ${cause}`,
  utf16Xml: "Limon cannot read UTF-16. Save the file as UTF-8",
  rootNotFirst: (root: string) =>
    `Limon loads nothing unless <${root}> comes first. Remove the XML declaration, comment or DOCTYPE before it`,
  olderOption: (tag: string) =>
    `<${tag}> is left out, as is all but <Parameter>. Older files have an element for each option`,
  miscasedList: (list: string, tag: string) =>
    `Limon reads <${list}> here, and letter case matters: <${tag}> is left out`,
  missingList: (list: string) => `Limon crashes on an action without <${list}>`,
  unreadableEnabled: (text: string) =>
    text
      ? `Limon drops this action, because <Enabled> is ${quote(text)} and not exactly "True" or "False"`
      : `Limon crashes on this action, because <Enabled> is empty and not "True" or "False"`,
  unnamedOwner: (owner: string, name: string) => `<${owner}> has parameters, but no <${name}>`,
  missingElement: (tag: string, hint: string) => `It has no <${tag}>${hint}`,
  emptyDescription: "Its <Description> is empty",
  miscasedIsSet: (hint: string) => `It is unset${hint}`,
  markupInText: (tag: string, text: string) =>
    `Limon reads <${tag}> only up to its first markup: ${quote(text)}`,
  numberOutOfRange: (shown: string, type: string) => `${shown} is beyond the range of ${type}`,
  partlyReadNumber: (text: string, value: number | bigint, hint: string) =>
    `Limon reads ${quote(text)} as ${value}${hint}`,
  emptyVector: "The vector has no <X>, <Y>, <Z> or <W>, so it is 0",
  setMatrix: "Limon cannot load a set matrix. Set <IsSet> to False",
  missingValueElement: "It is set, but has no <Value>",
  textTooLong: (bytes: number, most: number) =>
    `The text has ${bytes} bytes, and Limon loads only ${most}`,
  wrongReferenceType: (requestType: string, wanted: string, valueType: string) =>
    `A ${requestType} reference is a ${wanted}, not a ${valueType}`,
  triggerWithoutId: "The trigger reference has no id",
  staleMapReference: (requestType: string, noun: string, id: unknown) =>
    `Stale ${requestType} reference. The map has no ${noun} ${id}`,
  triggerWithoutEvent: (id: unknown) =>
    `The reference to trigger ${id} names no event: 1 is first enter, 2 enter and 3 exit`,
  negativeIndex: (index: number) => `Its index, ${index}, is negative`,
  indexGap: (index: number, next: number, outcome: string) =>
    `Its index is ${index}, but the next is ${next}. ${outcome}`,
  missingEntry: "The list has no entry for it, so it counts as unset",
  mismatchedEntry: (field: string) => `By its index it goes to ${quote(field)}`,
  staleEntry: (value: unknown) => `Stale reference. ${value} names nothing, so it counts as unset`,
  entryWithoutField: "The class has no field left for it",
  movedList: "This list was removed, moved or renamed. Only its parameters can change",
  addedList: "A list was added, but it has no place in the file",
  unwritableDescription: "Limon crashes on an empty description",
  unwritableCharacter: (code: string) => `XML cannot hold the character U+${code.padStart(4, "0")}`,
  blankText: "Limon reads text that is all white space as empty",
  arrayTooLong: (length: number, most: number) =>
    `The array has ${length} items, and Limon holds only ${most}`,
  unwritableMatrix: "Limon cannot load a set matrix. Leave it unset",
});
