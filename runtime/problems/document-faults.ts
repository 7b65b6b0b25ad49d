import { quote } from "../data/describe.js";
import type { Row } from "../data/document.js";
import { defineFaults, type Fault } from "./fault.js";
import { describePath } from "./path.js";

/** The faults of a whole document. They are apart so that the inspector, which edits objects, does not ship them. */
export const documentFaults = /* @__PURE__ */ defineFaults({
  repeated: (cause: Fault, more: number) =>
    `${cause}, here and in ${more} more ${more > 1 ? "places" : "place"}`,
  nothingToLoad: (cause: Fault) => `${cause}, so there is nothing to load`,
  notDocument: `This is not a Reflectory document: it has no "reflectory" format number`,
  retiredClass: "Its class is retired",
  wrongInto: (saved: string, live: string) => `The file has ${saved} here, but "into" has ${live}`,
  repeatedInto: `Either the file or "into" has this object twice`,
  intoLeftOut: "This build lacks the option, since it defines REFLECTORY_INTO as false",
  orphan: "Nothing leads to this object",
  structAsRow: (type: string) =>
    `${quote(type)} is a struct, so it belongs in a field and has no id`,
  sameId: (other: Row) => `${describePath([other])} has the same id`,
  newerVersion: (id: string, saved: number, known: number) =>
    `The data was saved by version ${saved} of ${quote(id)}, which is newer than this build's ${known}`,
  mixedVersions: "Objects of this unknown class were loaded at two different versions",
  newerFormat: (format: unknown, known: number) =>
    `The document has format ${format}, which is newer than ${known}. Update Reflectory to read it`,
  emptyDocumentName: "A document's name cannot be empty",
});
