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

/** Marks classes whose objects have identity. A field typed with such a class is a reference. */
export type Kind<Id extends string = string> = Marker<`kind:${Id}`, ClassOptions>;

function ignore(): void {}

/** Used bare, a marker must return nothing: either dialect would take a result as a replacement. */
function inert(...parts: unknown[]): unknown {
  return parts.length < 2 && typeof parts[0] !== "function" ? ignore : undefined;
}

/** Adds a kind: `export const quest = defineKind("quest")`. The id must be a literal. */
export function defineKind<const Id extends string>(_id: Id): Kind<Id> {
  return inert as Kind<Id>;
}

export const component: Kind<"component"> = /* @__PURE__ */ defineKind("component");
export const material: Kind<"material"> = /* @__PURE__ */ defineKind("material");
export const postProcess: Marker<"kind:postProcess", StageOptions> =
  /* @__PURE__ */ defineKind("postProcess");
export const trigger: Kind<"trigger"> = /* @__PURE__ */ defineKind("trigger");
export const actor: Kind<"actor"> = /* @__PURE__ */ defineKind("actor");
export const playerExtension: Kind<"playerExtension"> =
  /* @__PURE__ */ defineKind("playerExtension");
export const cameraRig: Kind<"cameraRig"> = /* @__PURE__ */ defineKind("cameraRig");
export const renderMethod: Marker<"kind:renderMethod", StageOptions> =
  /* @__PURE__ */ defineKind("renderMethod");
export const definition: Kind<"definition"> = /* @__PURE__ */ defineKind("definition");

/** Marks a class whose objects are values, owned by the field that holds them. */
export const struct = inert as Marker<"struct", ClassOptions>;

/** Marks a field, or a getter that has a setter, as saved and editable. */
export const persistent = inert as Marker<"persistent", FieldOptions>;

/** Marks a method that takes no arguments as a button in the inspector. */
export const button = inert as Marker<"button", ButtonOptions>;

/** Marks a static field as a cvar of this name. Its class needs no other marker. */
export const cvar: NamingMarker<"cvar", CvarOptions> = () => ignore;
