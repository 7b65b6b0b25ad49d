// The components that a host shows or plays. The world itself only stores them.
import {
  Color,
  component,
  persistent,
  struct,
  Vec2,
  Vec3,
  type Asset,
  type Int,
} from "../../runtime/index.js";
import type { AnyMaterial } from "./any.js";
import type { Entity } from "./entity.js";

/** A place in one of the animations that a model's file has. */
@struct
export class ModelClip {
  @persistent name = "";
  @persistent looped = true;
  @persistent({ min: 0.001, softMax: 4 }) speed = 1;
  /** How far it has played. It counts on past the end, which only a host knows. */
  @persistent({ min: 0, unit: "ms" }) time = 0;
}

/** The way from one animation to the next. Times are in milliseconds. */
export interface ModelBlend {
  from: ModelClip;
  duration: number;
  elapsed: number;
}

/** The animation that a model plays, and the one that it is still blending out of. */
@struct
export class ModelAnimation extends ModelClip {
  @persistent({ hidden: true }) blend: ModelBlend | null = null;
}

/** A 3D model at its entity. */
@component({ requestType: "MODEL" })
export class Model {
  @persistent asset: Asset<"model"> = "";
  /** Replaces the materials that the model brings. */
  @persistent material: AnyMaterial | null = null;
  @persistent visible = true;
  @persistent castShadow = true;
  /** Without one, it stands as it was modelled. */
  @persistent animation: ModelAnimation | null = null;
}

/** A picture at its entity, which faces the camera. */
@component
export class Sprite {
  @persistent asset: Asset<"texture"> = "";
  @persistent({ min: 0, unit: "m" }) size: Vec2 = new Vec2(1, 1);
  @persistent color: Color = new Color();
  @persistent visible = true;
}

/** A light at its entity. A directional or spot light points along the entity's -z. */
@component({ requestType: "LIGHT" })
export class Light {
  @persistent type: "point" | "spot" | "directional" | "ambient" = "point";
  @persistent color: Color = new Color();
  @persistent({ min: 0, softMax: 50 }) intensity = 1;
  /** Where it has faded away. At 0 it never does. */
  @persistent({ min: 0, softMax: 50, unit: "m", showIf: "fades" }) range = 0;
  /** From the cone's axis to its edge. */
  @persistent({ min: 0, max: 90, unit: "°", showIf: "isSpot" }) angle = 30;
  @persistent castShadow = false;

  protected get fades(): boolean {
    return this.type === "point" || this.type === "spot";
  }

  protected get isSpot(): boolean {
    return this.type === "spot";
  }
}

/** A sound at its entity. */
@component({ requestType: "SOUND" })
export class Sound {
  @persistent asset: Asset<"sound"> = "";
  /** One that is not looped switches this off at its end. */
  @persistent playing = true;
  @persistent looped = false;
  @persistent({ min: 0, softMax: 1 }) volume = 1;
  /** Off, it is heard alike everywhere, as music is. */
  @persistent positional = true;
  /** Within this it has its full volume. */
  @persistent({ min: 0, unit: "m", showIf: "positional" }) referenceDistance = 2;
  @persistent({ min: 0, unit: "m", showIf: "positional" }) maxDistance = 50;
}

/** A sound that the game's code started. The world's state holds it, so it is saved. */
@struct
export class StartedSound {
  @persistent id: Int = 0;
  @persistent asset: Asset<"sound"> = "";
  /** The world's time when it began. */
  @persistent start = 0;
  @persistent looped = false;
  @persistent volume = 1;
  @persistent anchor: "world" | "listener" | "entity" = "world";
  /** For one that follows an entity, where that stood at the start. */
  @persistent position: Vec3 = new Vec3();
  @persistent entity: Entity | null = null;
  @persistent referenceDistance = 2;
  @persistent maxDistance = 50;
}

/** Text on the screen. */
@component({ requestType: "GUI_TEXT", label: "GUI text" })
export class GuiText {
  @persistent({ widget: "multiline" }) text = "";
  /** From 0, 0 at the top left of the screen to 1, 1 at the bottom right. */
  @persistent position: Vec2 = new Vec2(0.5, 0.5);
  @persistent align: "left" | "center" | "right" = "center";
  @persistent font: Asset<"font"> = "";
  @persistent({ min: 1, softMax: 96, unit: "px" }) size = 24;
  @persistent color: Color = new Color();
  @persistent visible = true;
}
