/**
 * Scenes of entities, prefabs, and save games. It has no renderer, and runs in Node and in a
 * browser. A game can use the rest of Reflectory without it.
 * @module
 */

export { ActionSlot, TriggerVolume } from "./classes/actions.js";
export { CustomAnimation, type AnimationKey } from "./classes/animation.js";
export { AnyComponent, AnyMaterial, AnyTrigger } from "./classes/any.js";
export { CameraRig, CameraView, Projection } from "./classes/camera.js";
export { GuiText, Light, Model, ModelAnimation, Sound, Sprite } from "./classes/components.js";
export { AssetManifest, GameSettings, Pipeline, Prefab, Scene } from "./classes/documents.js";
export { Entity, entityOf } from "./classes/entity.js";
export { openBuild, openContent, type AssetInfo, type Content } from "./content/content.js";
export { editContent, type Drafts } from "./authoring/drafts.js";
export type {
  ActionContext,
  Actor,
  ActorInformation,
  CameraExtension,
  Input,
  Lifecycle,
  Message,
  PlayerExtension,
  RenderStage,
  TriggerAction,
} from "./hooks.js";
export { createGame, type Game } from "./play/game.js";
export type { World } from "./play/world.js";
