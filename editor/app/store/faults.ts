import { defineFaults } from "../../../runtime/internal.js";

/** The faults that only the level editor has. */
export const editorFaults = /* @__PURE__ */ defineFaults({
  noSceneToEdit: "Create or open a scene first",
  objectInNoDocument: "This object is in no document",
  createdTwice: "You made a document of this name, and another has appeared on disk",
  deletedHere: "You deleted or renamed it, and its file has changed",
  deletedOnDisk: "You changed it, and its file has been deleted",
  noSceneToPlay: "Open a scene to play it",
});
