// A pipeline's connections and positions. Each is an object, so that a variant can override one alone.
import { persistent, Vec2 } from "../../runtime/index.js";
import { worldPart, type AnyPostProcess, type AnyRenderMethod } from "./any.js";

/** What one input of a pipeline's stage, or the screen, is given. */
@worldPart
export class Connection {
  @persistent from: AnyRenderMethod | AnyPostProcess | null = null;
  /** A port of `from`. Without that, "scene.color", "scene.depth", "scene.background", or empty for nothing. */
  @persistent output: string = "";
  @persistent to: AnyRenderMethod | AnyPostProcess | null = null;
  /** A port of `to`. Without that, "screen.frame". */
  @persistent input: string = "";
  /** Set while it only repeats what the order of the stages said. Any other for the same input wins over it. */
  @persistent fromChain: boolean = false;
}

/** Where the editor shows a node of a pipeline. */
@worldPart
export class NodePosition {
  @persistent node: "stage" | "scene" | "screen" = "stage";
  @persistent stage: AnyRenderMethod | AnyPostProcess | null = null;
  @persistent position: Vec2 = new Vec2();
}
