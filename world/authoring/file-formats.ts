// Tells from a resource's bytes whether a game can decode it. Only the outer form is looked at, and a
// format that is unknown here passes, since a game may have a loader of its own.
import { decodeText, isPlain, quote, type Data } from "../../runtime/internal.js";

/** What is wrong with a resource's file. `why` has the file as its subject. */
export interface FileFault {
  /** An `absent` file cannot be built, a `damaged` one cannot be decoded, and a `partial` one can in part. */
  level: "absent" | "damaged" | "partial";
  why: string;
}

/** A file's bytes, with the readers that the formats need. */
class Bytes {
  readonly view: DataView;

  constructor(readonly all: Uint8Array) {
    this.view = new DataView(all.buffer, all.byteOffset, all.length);
  }

  text(start: number, length: number): string {
    return String.fromCharCode(...this.all.subarray(start, start + length));
  }

  /** @throws {RangeError} if the file ends before this offset, as `view` does. */
  need(end: number): undefined {
    if (end > this.all.length) throw new RangeError("The file ends early");
  }
}

interface Format {
  /** With its article. */
  name: string;
  /** The types of resource that it can serve as. */
  types: string[];
  extensions: string[];
  /** Matches the start of the file. */
  starts: RegExp;
  /** Gives what else is wrong. @throws {RangeError} if the file is cut off. */
  check?(bytes: Bytes): string | undefined;
  /** Whether what is left of a cut file still plays. */
  playsCut?: true;
}

function checkGltf(text: string): string | undefined {
  let data: Data;
  try {
    data = JSON.parse(text) as Data;
  } catch {
    return "is cut off, or its JSON is invalid";
  }
  if (!isPlain(data) || !isPlain(data.asset)) return "is not a glTF model";
  const parts = [data.buffers, data.images].flat().filter((part) => isPlain(part));
  for (const { uri, byteLength } of parts) {
    if (typeof uri !== "string" || /^(https?:)?\/\//i.test(uri)) continue;
    // In a build, the other file would no longer have that name.
    if (!uri.startsWith("data:")) return `needs the file ${quote(uri)}. Export it as one .glb file`;
    const [, digits] = uri.split(";base64,");
    if (digits !== undefined && digits.length * 0.75 < Number(byteLength)) return "is cut off";
  }
  return undefined;
}

function checkGlb(bytes: Bytes): string | undefined {
  const { view, all } = bytes;
  bytes.need(view.getUint32(8, true));
  if (view.getUint32(4, true) < 2) return "is of glTF 1. Export it as glTF 2";
  return checkGltf(decodeText(all.subarray(20, 20 + view.getUint32(12, true))));
}

function checkPng(bytes: Bytes): undefined {
  let at = 8;
  while (bytes.text(at + 4, 4) !== "IEND") bytes.need((at += 12 + bytes.view.getUint32(at)));
}

/** The end marker is looked for after the segments, since a thumbnail among those has its own. */
function checkJpeg({ view, all }: Bytes): undefined {
  let at = 2;
  for (let marker; (marker = view.getUint16(at)) !== 0xffda;) {
    at += marker >> 8 === 0xff && marker !== 0xffff ? 2 + view.getUint16(at + 2) : 1;
  }
  while (view.getUint16(at) !== 0xffd9) at = all.indexOf(0xff, at + 1);
}

function checkGif(bytes: Bytes): undefined {
  const { view } = bytes;
  const palette = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);
  let at = 13 + palette(view.getUint8(10));
  // Only the first picture is drawn.
  for (let isPicture = false; !isPicture; at++) {
    isPicture = view.getUint8(at) === 0x2c;
    at += isPicture ? 11 + palette(view.getUint8(at + 9)) : 2;
    while (view.getUint8(at) > 0) at += 1 + view.getUint8(at);
  }
}

/** A recorder that streams cannot know the size, and writes the largest. */
function checkRiff(bytes: Bytes): undefined {
  const size = bytes.view.getUint32(4, true);
  if (size < 0x7fff_0000) bytes.need(size + 8);
}

function checkBoxes(bytes: Bytes): undefined {
  // Sizes below 8 stand for the rest of the file, or for one of 64 bits.
  for (let at = 0, size = 8; size >= 8 && at + 8 <= bytes.all.length; at += size) {
    bytes.need(at + (size = bytes.view.getUint32(at)));
  }
}

function checkOgg(bytes: Bytes): undefined {
  for (let at = 0; bytes.text(at, 4) === "OggS";) {
    const start = at + 27 + bytes.view.getUint8(at + 26);
    bytes.need((at = bytes.all.subarray(at + 27, start).reduce((sum, size) => sum + size, start)));
  }
}

function checkFontTables(bytes: Bytes): undefined {
  const { view } = bytes;
  for (let table = 0; table < view.getUint16(4); table++) {
    bytes.need(view.getUint32(20 + 16 * table) + view.getUint32(24 + 16 * table));
  }
}

function checkSvg({ all }: Bytes): string | undefined {
  const text = decodeText(all);
  if (!/<(\w+:)?svg\b/.test(text)) return "is not an SVG picture";
  return /<\/(\w+:)?svg\s*>|<svg\b[^>]*\/>/.test(text) ? undefined : "is cut off";
}

// A game may show a moving picture as a video, and a video as a texture.
const [MODEL, FONT, SOUND] = [["model"], ["font"], ["sound"]];
const PICTURE = ["texture", "video"];
const VIDEO = [...PICTURE, ...SOUND];

/* oxlint-disable no-control-regex -- These match bytes. */
// prettier-ignore
const FORMATS: Format[] = [
  { name: "a glTF model", types: MODEL, extensions: ["glb"], starts: /^glTF/, check: checkGlb },
  { name: "a PNG picture", types: PICTURE, extensions: ["png"], starts: /^\x89PNG\r\n/, check: checkPng },
  { name: "a JPEG picture", types: PICTURE, extensions: ["jpg", "jpeg"], starts: /^\xff\xd8\xff/, check: checkJpeg },
  { name: "a GIF picture", types: PICTURE, extensions: ["gif"], starts: /^GIF8/, check: checkGif },
  { name: "a WebP picture", types: PICTURE, extensions: ["webp"], starts: /^RIFF.{4}WEBP/s, check: checkRiff },
  { name: "an AVIF picture", types: PICTURE, extensions: ["avif"], starts: /^.{4}ftyp(avi[fs]|mif1|msf1)/s, check: checkBoxes },
  { name: "a BMP picture", types: PICTURE, extensions: ["bmp"], starts: /^BM.{13}\0/s, check: (bytes) => bytes.need(bytes.view.getUint32(2, true)) },
  { name: "a font", types: FONT, extensions: ["woff", "woff2"], starts: /^wOF[F2]/, check: (bytes) => bytes.need(bytes.view.getUint32(8)) },
  { name: "a font", types: FONT, extensions: ["ttf", "otf"], starts: /^(\0\x01\0\0|OTTO|true\0)/, check: checkFontTables },
  { name: "a font", types: FONT, extensions: [], starts: /^ttcf/ },
  { name: "a WAV sound", types: SOUND, extensions: ["wav"], starts: /^(RIFF|RF64).{4}WAVE/s, check: checkRiff, playsCut: true },
  { name: "an Ogg file", types: VIDEO, extensions: ["ogg", "oga", "opus"], starts: /^OggS/, check: checkOgg, playsCut: true },
  { name: "a FLAC sound", types: SOUND, extensions: ["flac"], starts: /^fLaC/ },
  { name: "an MP4 file", types: VIDEO, extensions: ["mp4", "m4a"], starts: /^.{4}(ftyp|moov|mdat|free|wide|skip)/s, check: checkBoxes, playsCut: true },
  { name: "a WebM file", types: VIDEO, extensions: ["webm"], starts: /^\x1aE\xdf\xa3/ },
];
/** These have no signature, so they are tried only on a file of their extension. */
// prettier-ignore
const UNSIGNED_FORMATS: Format[] = [
  { name: "a glTF model", types: MODEL, extensions: ["gltf", "glb"], starts: /^(\xef\xbb\xbf)?\s*\{/, check: ({ all }) => checkGltf(decodeText(all)) },
  { name: "an SVG picture", types: PICTURE, extensions: ["svg"], starts: /</, check: checkSvg },
  { name: "an MP3 sound", types: SOUND, extensions: ["mp3", "wav", "ogg", "m4a"], starts: /^ID3|\xff[\xe0-\xff]|^\0+$/ },
];
/* oxlint-enable no-control-regex */

/** The types whose files a host or a browser decodes. Those of other types may hold anything. */
export const DECODED_TYPES: readonly string[] = [...MODEL, ...FONT, ...VIDEO];

/** What keeps a file from serving as a resource of this type, if anything does. */
export function faultOfFile(type: string, name: string, all: Uint8Array): FileFault | undefined {
  if (!DECODED_TYPES.includes(type)) return undefined;
  const damaged = (why?: string): FileFault | undefined =>
    why === undefined ? undefined : { level: "damaged", why };
  if (all.length === 0) return damaged("is empty");
  const bytes = new Bytes(all);
  const [start, extension] = [bytes.text(0, 4096), name.split(".").at(-1)!.toLowerCase()];
  if (start.startsWith("version https://git-lfs")) {
    return damaged("is a pointer of Git LFS. Run `git lfs pull`");
  }
  const isNamed = ({ extensions }: Format): boolean => extensions.includes(extension);
  // Decoders go by the bytes, so a JPEG picture may be called .png.
  const candidates = [...FORMATS, ...UNSIGNED_FORMATS.filter(isNamed)];
  const format = candidates.find(({ starts }) => starts.test(start));
  if (!format) {
    const claimed = candidates.find(isNamed);
    return damaged(claimed && `is not ${claimed.name}`);
  }
  if (!format.types.includes(type)) return damaged(`is no ${type}: it is ${format.name}`);
  try {
    return damaged(format.check?.(bytes));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { level: format.playsCut ? "partial" : "damaged", why: "is cut off" };
  }
}
