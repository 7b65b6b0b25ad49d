// Turns an SVG into pixels. `createImageBitmap` decodes no SVG file: only an image element does.

/** The pixels along the longer side: as many as the file states, within these limits. */
const LEAST = 1024;
const MOST = 4096;

/** Goes by the bytes, since a server may give any type. No other picture format starts with "<". */
export function isSvg(bytes: ArrayBuffer): boolean {
  return new TextDecoder().decode(bytes.slice(0, 256)).trimStart().startsWith("<");
}

export async function drawSvg(bytes: ArrayBuffer): Promise<OffscreenCanvas> {
  const image = new Image();
  // From a blob's address, an SVG with a `foreignObject` would taint the canvas for WebGL.
  const text = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  image.src = `data:image/svg+xml;base64,${btoa(text)}`;
  await image.decode();
  // With a `viewBox` alone, the browser gives a small size of its proportions.
  const sides = [image.naturalWidth || 1, image.naturalHeight || 1];
  const longer = Math.max(...sides);
  const scale = Math.min(Math.max(longer, LEAST), MOST) / longer;
  const [width = 1, height = 1] = sides.map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.drawImage(image, 0, 0, width, height);
  return canvas;
}
