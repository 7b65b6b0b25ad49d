import { anyOf, defineFaults, quote, type Fault } from "../../runtime/internal.js";

/** An entity that a message names. Without an id, the name alone has to tell it apart. */
export interface EntityName {
  name: string;
  id?: string | undefined;
}

function label({ name, id }: EntityName): string {
  return id === undefined ? quote(name) : `${quote(name)} (${id})`;
}

/** The faults of scenes, prefabs and their files. */
export const contentFaults = /* @__PURE__ */ defineFaults({
  sameDocumentName: (name: string, other: string) =>
    `${other} has the name ${quote(name)} too. Give one of them another "document"`,
  severalDocuments: (names: string[]) =>
    `A game has one document of this class, but here it could be ${anyOf(names)}`,
  brokenInstance: (cause: Fault, chain: string[]) => `${cause}: ${chain.map(quote).join(" > ")}`,
  brokenBase: (cause: Fault, path: string, document: string) =>
    `${quote(document)} cannot be loaded (${path && `${path}: `}${cause})`,
  unusedOverride: (cause: Fault, what: string) => `${cause}. ${what} is kept, and not used`,
  removedTarget: "This instance has removed or replaced that object",
  entityCycle: (chain: EntityName[]) =>
    `This entity is inside itself: ${chain.map(label).join(" > ")}`,
  twoParents: (entity: EntityName, parents: (EntityName | null)[]) =>
    `${label(entity)} is in two places: under ${parents.map((at) => (at ? label(at) : "the top")).join(" and under ")}`,
  sharedComponent: (entity: EntityName, other: EntityName) =>
    `${label(entity)} shares a component with ${label(other)}`,
  unknownEncoding: "The text is neither UTF-8 nor UTF-16. Save it as UTF-8",
  mixedBuild: "classes.bin and game.bin are of different builds. Build again, and ship both",
  noSharedDocument: "There is no such document, or it is a scene",
  wrongRoot: (name: string) => `Its root is no ${quote(name)}`,
  unknownInstanceKey: (hint: string) => `This key means nothing here. ${hint}`,
  removedRoot: "An instance cannot remove its root. Delete the instance",
  newerInstances: "Its instances were saved by a version that is newer than this build's",
  invalidId: `An id in content cannot be "." or hold a "/"`,
  missingPrefab: (document: string) => `The prefab ${quote(document)} is missing`,
  missingBase: (document: string, id: string) => `${quote(document)} has no object ${quote(id)}`,
  rootlessBase: (document: string) => `The prefab ${quote(document)} has no root`,
  prefabCycle: (document: string) => `${quote(document)} contains itself`,
  missingTarget: (document: string, type: string) =>
    `${quote(document)} no longer has this ${quote(type)}`,
  incompleteOverride: (needed: string) =>
    `Its migration needs ${needed}, which it does not set, and its prefab is at another version`,
  ambiguousOverride: (vanished: string[]) =>
    `What its migration makes of ${anyOf(vanished)} cannot be told`,
});
