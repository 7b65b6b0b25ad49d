// The roots of content files.
import { Color, persistent, type Asset } from "../../runtime/index.js";
import type { ActionSlot } from "./actions.js";
import { worldPart, type AnyPostProcess, type AnyRenderMethod } from "./any.js";
import type { CameraRig } from "./camera.js";
import type { Entity } from "./entity.js";
import type { Connection, NodePosition } from "./wiring.js";

/** The root of a scene document: the entities and the settings with which a world starts. */
@worldPart
export class Scene {
  /** The active camera rig. Without one, the first in the scene is. */
  @persistent camera: CameraRig | null = null;
  /** Without one, the game's is used. */
  @persistent({ constant: true }) pipeline: Pipeline | null = null;
  @persistent background: Color = new Color(0.05, 0.06, 0.08);
  /** Run once, in order, when the scene is loaded. Restoring a save does not run them again. */
  @persistent({ inline: true }) onLoad: ActionSlot[] = [];
  @persistent({ inline: true, hidden: true }) readonly entities: readonly Entity[] = [];
}

/**
 * An entity and its descendants, to be placed in scenes or spawned.
 * @example
 * ```ts
 * const drafts = editContent(registry);
 * drafts.create("gate", new Prefab(new Entity("Gate")));
 * ```
 */
@worldPart
export class Prefab {
  @persistent({ inline: true, hidden: true }) readonly root!: Entity;

  constructor(root?: Entity) {
    if (root) this.root = root;
  }
}

/** The stages that draw a frame. Without connections they are a chain, in the order of `stages`. */
@worldPart
export class Pipeline {
  @persistent({ inline: true }) stages: (AnyRenderMethod | AnyPostProcess)[] = [];
  /** @internal */
  @persistent({ inline: true, hidden: true }) readonly connections: readonly Connection[] = [];
  /** @internal */
  @persistent({ inline: true, hidden: true, editorOnly: true })
  readonly positions: readonly NodePosition[] = [];
}

/** The settings of the whole game. A project has one at most. */
@worldPart
export class GameSettings {
  /** A game with one scene needs none. */
  @persistent firstScene: Asset<"scene"> = "";
  @persistent pipeline: Pipeline | null = null;
}

export interface AssetRecord {
  name: string;
  /** The `"texture"` of `Asset<"texture">`. */
  type: string;
  /** A file's path from the content folder, with forward slashes. */
  location: string;
}

/** The list of assets, by the ids that `Asset` fields hold. A project has one at most. */
@worldPart
export class AssetManifest {
  @persistent assets: Record<string, AssetRecord> = {};
}

/** Several documents in one file, each in the binary form. The build products are these. */
@worldPart
export class Bundle {
  @persistent documents: Uint8Array[] = [];
}
