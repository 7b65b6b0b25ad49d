import { defineFaults, quote } from "../../runtime/internal.js";

/** The faults of edits to documents. */
export const editFaults = /* @__PURE__ */ defineFaults({
  invalidDocumentName: `A document's name cannot have a backslash, or a part that is empty or starts with "."`,
  documentNameTaken: "A document has this name already",
  noSuchDocument: "There is no such document",
  noSuchObject: (id: string) => `There is no object ${quote(id)}`,
  unusableOverride: (id: string) =>
    `${quote(id)} has an override that cannot be used. Revert that first`,
  referenceIntoScene: (scene: string) =>
    `Nothing can refer into the scene ${quote(scene)} from outside it`,
  inlineField: "This field owns its objects. Use `add`, `move` and `remove`",
  notInInstance: (id: string) => `${quote(id)} is not part of an instance`,
  referenceOutOfPrefab: (id: string) =>
    `A prefab cannot refer to ${quote(id)}, which is in the scene alone`,
  notPrefab: "This is a scene or a list, not a prefab",
  emptyPrefab: "A prefab is made from at least one entity",
  notEntity: (id: string) => `${quote(id)} is not an entity`,
  partOfPrefab: (id: string) => `${quote(id)} belongs to a prefab. Open that to make one of it`,
  alreadyPrefab: (id: string) => `${quote(id)} is a prefab already. Make a variant`,
  severalParents: "The entities must have one parent",
  noOwner: "Say which object is to own it",
  noInlineField: (type: string, field: string) =>
    `A ${quote(type)} has no inline field ${quote(field)}`,
  fieldFull: (type: string, key: string) =>
    `The ${quote(key)} of a ${quote(type)} holds one object, and has it`,
  rootRemoval: (id: string) => `${quote(id)} is the document's root, and cannot be removed from it`,
  moveWithinPrefab: (id: string) => `${quote(id)} belongs to a prefab. Move it there`,
  moveIntoItself: (id: string) => `${quote(id)} cannot be inside itself`,
  unheldObject: (id: string) => `Nothing holds ${quote(id)}, so its copy would have no place`,
});
