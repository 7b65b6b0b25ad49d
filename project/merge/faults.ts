import { defineFaults, quote } from "../../runtime/internal.js";

/** The conflicts of a merge. */
export const mergeFaults = /* @__PURE__ */ defineFaults({
  deletedAndUsed: (what: string) => `One side deleted this, and the other ${what}`,
  movedTwice: "Each side moved this to another parent",
  movedIntoItself: "The two sides' moves would put this inside itself",
  migratedAndEdited: (id: string) =>
    `One side migrated ${quote(id)}, and the other edited its older version. Take the code of both to that branch, and run \`reflectory migrate\` there first`,
  migratedTwice: (id: string) =>
    `Both sides migrated ${quote(id)}, perhaps by different steps of one number. If so, take the side whose step keeps that number, and run \`reflectory migrate\``,
  addedTwice:
    "Each side gave this id to a new object. To keep both, give one of them another id, in its references too. Later commits know it by the old id, so abort a rebase or a cherry-pick and merge instead",
  renumbered:
    "One side seems to have given this id to another object, as a save of objects that were not loaded from the file does. Take one side whole",
  changedTwice: "Both sides changed this",
  repeatedId: "Two objects have one id",
});
