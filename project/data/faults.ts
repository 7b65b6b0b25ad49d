import { defineFaults, quote } from "../../runtime/internal.js";

/** The faults of data files, beyond those of `fromPlain`. */
export const dataFaults = defineFaults({
  noObjectHere: "The file has no object here",
  notMigrated: "This object is of another version than its class. Run `reflectory migrate` first",
  twoGlobs: (file: string, other: string) =>
    `${file} matches ${quote(other)} too, which says that it holds something else`,
  noDataFiles: "No file matches this",
  unknownDataClass: (name: string) => `No marked class is called ${quote(name)}`,
});
