import { anyOf, defineFaults, quote } from "../../runtime/internal.js";

/** The faults of a running world and of its save games. */
export const playFaults = /* @__PURE__ */ defineFaults({
  noSuchScene: (scenes: readonly string[]) =>
    scenes.length > 0 ? `There is no such scene. Try ${anyOf(scenes)}` : "There is no scene",
  unsavedDefinition: (id: string) =>
    `The world refers to a ${quote(id)} that is not in the content. A definition never enters a save game`,
  unreadyAction: (unset: string[]) =>
    `This action cannot run: ${unset.length > 0 ? `${unset.join(", ")} is not set` : "it has no method run"}`,
  entityInNoWorld: "This entity is in no world",
  entityAsComponent: "An entity is added with `addChild`",
  componentInUse: "This component has an entity already",
  parentCycle: (cycle: string[]) => `An entity cannot be inside itself: ${cycle.join(" > ")}`,
  noAction: "No action has been chosen",
  unsetParameter: "This parameter is not set",
  invalidSpeed: (speed: number) => `An animation's speed cannot be ${speed}`,
  noWorld: "There is no world to save",
  scriptsPending: "This world is waiting for its scripts. Save once they have started",
  noFirstScene: (scenes: readonly string[]) =>
    `Name a scene, or set the firstScene of GameSettings: ${anyOf(scenes)}`,
  rootlessPrefab: "This prefab has no root",
  foreignRoot: "The root of this prefab is not its own",
  invalidDelay: (delay: number) => `A delay cannot be ${delay}`,
  eventOnStruct: "A struct has no identity, so an event cannot find it again",
  missingMethod: (method: string) => `It has no method ${quote(method)}`,
  removedMethod: (method: string) => `A timed event calls ${quote(method)}, which is gone`,
  wrongKind: (kind: unknown) =>
    `An entity holds components, actors and player extensions, and this is a ${kind}`,
  worldUnloaded: "This world has been unloaded",
  unusableParent: (name: string) =>
    `Its new parent ${quote(name)} is destroyed, or not in its world`,
  inAnotherWorld: "It is in another world",
  noSuchPrefab: "The content has no such prefab",
  foreignAnimationTarget: "What it should move is not in this world",
  invalidStep: (elapsed: number) => `A step cannot take ${elapsed} ms`,
  nestedStep: "A world cannot be stepped from within its own step",
  removedObject: "The content no longer has this object, so its saved state is left out",
  notSaveGame: "This document is not a save game",
  removedScene: (scene: string) =>
    `This game was saved in the scene ${quote(scene)}, which the content no longer has`,
  fieldReset: "Its migration needs a field that saves lack, so it is reset",
  unknownNewerField: (id: string, version: number, name: string) =>
    `The migration of ${quote(id)} to version ${version} uses ${quote(name)}, which this save is too old to have. What the scene had for it is no longer known, so the result may be wrong`,
});
