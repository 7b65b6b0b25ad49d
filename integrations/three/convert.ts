import { SRGBColorSpace, type Color as ThreeColor } from "three";
import type { Color } from "../../runtime/index.js";

/** Our colours are sRGB, and those of three.js linear. */
export function copyColor(target: ThreeColor, { r, g, b }: Color): ThreeColor {
  return target.setRGB(r, g, b, SRGBColorSpace);
}
