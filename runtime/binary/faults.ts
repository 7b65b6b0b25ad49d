import { defineFaults } from "../problems/fault.js";

/** The faults of binary files. */
export const binaryFaults = /* @__PURE__ */ defineFaults({
  damagedFile: (cause: string) => `The file is damaged: ${cause}`,
  emptyFile: "The file is empty",
  notBinary: (isJson: boolean) =>
    `This is not a Reflectory binary file${isJson ? ": it looks like JSON" : ""}`,
  fileCutShort: "The file is cut short",
  newerBinaryFormat: (format: unknown, known: number) =>
    `The file has binary format ${format}, which is newer than ${known}. Update Reflectory to read it`,
});
