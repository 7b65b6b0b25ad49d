import { problemAt } from "../../../runtime/internal.js";
import type { World } from "../../../world/index.js";
import type { Assets } from "../assets/assets.js";
import { hostFaults } from "../faults.js";
import { mounted } from "../media/lengths.js";

const CHEQUER = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 2 2">
  <path d="M0 0h2v2H0z"/><path fill="#f0f" d="M0 0h1v2h1V1H0z"/></svg>`,
)}`;

/** Where a game's components put elements of their own, such as a HUD. */
export class Overlay {
  /** It covers the picture, lets the pointer through, and leaves the page with the host. */
  readonly element: HTMLElement = document.createElement("div");
  readonly #assets: Assets;
  readonly #onLoad: (() => void) | undefined;
  readonly #reported = new Set<string>();

  /** @internal `onLoad` is called whenever one of its images has loaded. */
  constructor(assets: Assets, onLoad?: () => void) {
    this.#assets = assets;
    this.#onLoad = onLoad;
    this.element.style.cssText = "position:absolute;inset:0;overflow:hidden;pointer-events:none";
  }

  /** A new element with an asset's picture. One that fails is reported, and shows the placeholder. */
  image(asset: string): HTMLImageElement {
    const image = Object.assign(new Image(), { alt: "", crossOrigin: "anonymous" });
    image.addEventListener("load", () => this.#onLoad?.());
    const info = this.#assets.find(asset);
    const fail = (): void => {
      image.src = CHEQUER;
      if (this.#reported.has(asset)) return;
      this.#reported.add(asset);
      // A texture's loader reports it, once for the scene and the page together.
      if (info?.type === "texture") this.#assets.texture(asset);
      else this.#assets.report(problemAt(this.#assets.describe(asset), hostFaults.unusablePicture));
    };
    if (!info) fail();
    else {
      image.addEventListener("error", fail, { once: true });
      image.src = this.#assets.addressOf(info);
    }
    return image;
  }
}

/**
 * Returns the overlay for elements such as a HUD, or `undefined` if no host shows this world's
 * game.
 * @example
 * ```ts
 * const score = document.createElement("output");
 * overlayOf(world)?.element.append(score);
 * ```
 */
export function overlayOf(world: World): Overlay | undefined {
  return mounted.get(world.game)?.overlay;
}
