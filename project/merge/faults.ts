import { defineFaults, quote } from "../../runtime/internal.js";

/** The conflicts of a merge. */
export const mergeFaults = /* @__PURE__ */ defineFaults({
  deletedAndUsed: (what: string) => `One side deleted this, and the other ${what}`,
  movedTwice: "Each side moved this to another parent",
  movedIntoItself: "The two sides' moves would put this inside itself",
  migratedAndEdited: (id: string) =>
    `One side migrated ${quote(id)}, and the other edited its older version. Take the code of both to that branch, and run \`reflectory migrate\` there first`,
  changedTwice: "Both sides changed this",
  repeatedId: "Two objects have one id",
});
