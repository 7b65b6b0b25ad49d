// A field typed with one of these classes takes any object of that kind, though no class extends
// them: `accepts` knows them by id. That is how an entity holds components that have no base class.
// oxlint-disable no-extraneous-class
import {
  actor,
  cameraRig,
  component,
  defineKind,
  material,
  playerExtension,
  postProcess,
  renderMethod,
  trigger,
  type Kind,
} from "../../runtime/index.js";

/** The kind of a world's own classes, which keeps them from being offered as components. */
export const worldPart: Kind<"worldPart"> = /* @__PURE__ */ defineKind("worldPart");

@worldPart({ id: "any", label: "Object" })
export abstract class AnyObject {}

/** The type of a field that can hold any `@component`. */
@component({ id: "any.component", label: "Component" })
export abstract class AnyComponent {}

@actor({ id: "any.actor", label: "Actor" })
export abstract class AnyActor {}

@playerExtension({ id: "any.playerExtension", label: "Player extension" })
export abstract class AnyPlayerExtension {}

@cameraRig({ id: "any.cameraRig", label: "Camera rig" })
export abstract class AnyCameraRig {}

/** The type of a field that can hold any `@trigger` action. */
@trigger({ id: "any.trigger", label: "Action" })
export abstract class AnyTrigger {}

/** The type of a field that can hold any `@material`. */
@material({ id: "any.material", label: "Material" })
export abstract class AnyMaterial {}

@renderMethod({ id: "any.renderMethod", label: "Render method" })
export abstract class AnyRenderMethod {}

@postProcess({ id: "any.postProcess", label: "Post-process" })
export abstract class AnyPostProcess {}
