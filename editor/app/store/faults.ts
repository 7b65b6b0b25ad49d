import { defineFaults } from "../../../runtime/internal.js";

/** The faults that only the level editor has. */
export const editorFaults = /* @__PURE__ */ defineFaults({
  noSceneToEdit: "Create or open a scene first",
  objectInNoDocument: "This object is in no document",
  noSceneToPlay: "Open a scene to play it",
});
