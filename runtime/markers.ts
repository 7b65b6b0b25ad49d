import type {
  ButtonOptions,
  ClassOptions,
  CvarOptions,
  FieldOptions,
  StageOptions,
} from "./options.js";

/**
 * What a marker returns when it is given options. The scanner knows markers by this interface and
 * the next two, so they are found under any name and through any re-export.
 */
export interface AppliedMarker<Role extends string> {
  /** The standard dialect passes a context; `experimentalDecorators` pass a key and descriptor. */
  (target: unknown, contextOrKey?: unknown, descriptor?: unknown): void;
  /** Never present. It carries the role through the type checker. */
  readonly role?: Role;
}

/** An inert decorator, bare or called, for both the standard and the experimental dialect. */
export interface Marker<Role extends string, Options> {
  (target: Function): void;
  (target: unknown, contextOrKey: object | string | symbol, descriptor?: unknown): void;
  // Last, or the compiler would pick it for a bare marker in the standard dialect.
  (options?: Options): AppliedMarker<Role>;
  /** Never present. It carries the role through the type checker. */
  readonly role?: Role;
}

/** A marker that is always called, never bare, since it needs a name. */
export interface NamingMarker<Role extends string, Options> {
  (name: string, options?: Options): AppliedMarker<Role>;
}

/** The type of a decorator such as `component`, which marks classes whose objects have identity. */
export type Kind<Id extends string = string> = Marker<`kind:${Id}`, ClassOptions>;

function ignore(): void {}

/** Used bare, a marker must return nothing: either dialect would take a result as a replacement. */
function inert(...parts: unknown[]): unknown {
  return parts.length < 2 && typeof parts[0] !== "function" ? ignore : undefined;
}

/**
 * Makes a decorator for a kind of your own, which works as `component` does. The id must be a
 * string literal.
 * @example
 * ``` export const quest = defineKind("quest"); ```
 * ``` @quest export class Rescue { @persistent reward = 50; } ```
 */
export function defineKind<const Id extends string>(_id: Id): Kind<Id> {
  return inert as Kind<Id>;
}

/**
 * Marks a class whose objects have identity. A field of this class is saved as a reference, so
 * shared objects and cycles survive a save. Use it for any game object that has no more specific
 * kind.
 * @example
 * ``` @component export class Door { @persistent open = false; } ```
 */
export const component: Kind<"component"> = /* @__PURE__ */ defineKind("component");
/**
 * Marks a class as a material. Its objects have identity, and a `Model` can refer to one.
 * @example
 * ``` @material export class Lava { @persistent glow = new Color(1, 0.4, 0); } ```
 */
export const material: Kind<"material"> = /* @__PURE__ */ defineKind("material");
/**
 * Marks a class as a post-process: a stage of a `Pipeline` that changes the frame drawn so far.
 * @example
 * ``` @postProcess export class Vignette { @persistent({ min: 0, max: 1 }) strength = 0.5; } ```
 */
export const postProcess: Marker<"kind:postProcess", StageOptions> =
  /* @__PURE__ */ defineKind("postProcess");
/**
 * Marks a class as an action, which a `TriggerVolume` or a scene runs. See `TriggerAction` in
 * `reflectory/world`.
 * @example
 * ``` @trigger export class Greet { @persistent text = "Hi"; run() { console.log(this.text); } } ```
 */
export const trigger: Kind<"trigger"> = /* @__PURE__ */ defineKind("trigger");
/**
 * Marks a class as an actor: the AI of an entity, which plays in each step. See `Actor` in
 * `reflectory/world`.
 * @example
 * ``` @actor export class Walker { @persistent speed = 0.1; ```
 * ``` play(entity: Entity) { entity.position.x += this.speed; } } ```
 */
export const actor: Kind<"actor"> = /* @__PURE__ */ defineKind("actor");
/**
 * Marks a class that handles the player's input. See `PlayerExtension` in `reflectory/world`.
 * @example
 * ``` @playerExtension export class Hop { @persistent key = "Space"; ```
 * ``` processInput(me: Entity, input: Input) { if (input.pressed.has(this.key)) me.position.y++; } } ```
 */
export const playerExtension: Kind<"playerExtension"> =
  /* @__PURE__ */ defineKind("playerExtension");
/**
 * Marks a class that moves a camera. See `CameraExtension` in `reflectory/world`.
 * @example
 * ``` @cameraRig export class Above { @persistent height = 5; ```
 * ``` updateCamera(rig: Entity, camera: CameraView) { camera.position.y += this.height; } } ```
 */
export const cameraRig: Kind<"cameraRig"> = /* @__PURE__ */ defineKind("cameraRig");
/**
 * Marks a class as a stage of a `Pipeline` that draws. See `RenderStage` in `reflectory/world`.
 * @example
 * ``` @renderMethod export class Plain { renderFrame(graphics: Graphics) { graphics.drawScene(); } } ```
 */
export const renderMethod: Marker<"kind:renderMethod", StageOptions> =
  /* @__PURE__ */ defineKind("renderMethod");
/**
 * Marks a class of shared, authored data, such as a kind of weapon. A world freezes its objects,
 * and a save game refers to them instead of copying them.
 * @example
 * ``` @definition export class Weapon { @persistent damage = 10; } ```
 */
export const definition: Kind<"definition"> = /* @__PURE__ */ defineKind("definition");

/**
 * Marks a class whose objects are values. The field that holds a struct owns it, and saves it in
 * place.
 * @example
 * ``` @struct export class Range { @persistent from = 0; @persistent to = 1; } ```
 */
export const struct = inert as Marker<"struct", ClassOptions>;

/**
 * Marks a field, or a getter that has a setter, as saved and editable. The field's doc comment
 * becomes its tooltip.
 * @example
 * ``` @component export class Lamp { @persistent({ min: 0, unit: "W" }) power = 60; } ```
 */
export const persistent = inert as Marker<"persistent", FieldOptions>;

/**
 * Marks a method that takes no arguments as a button in the inspector.
 * @example
 * ``` @component export class Tank { @persistent fuel = 0; @button refill() { this.fuel = 100; } } ```
 */
export const button = inert as Marker<"button", ButtonOptions>;

/**
 * Marks a static field as a cvar: a setting that code, the console and a config file share. The
 * class needs no other marker.
 * @example
 * ``` export class Audio { @cvar("s_volume", { min: 0, max: 1 }) static volume = 0.8; } ```
 */
export const cvar: NamingMarker<"cvar", CvarOptions> = () => ignore;
