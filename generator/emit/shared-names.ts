// A shared type's file and constant are named after its declaration alone, so no other type renames them.
import { createHash } from "node:crypto";
import type { Declared } from "../model/shape.js";
import { memo } from "../scan/collections.js";
import { camelCase, isReserved } from "./scope.js";

/**
 * By what is shared, the suffixes of its file and of its constant. A `type` is an object type or a union
 * of such. The others are read while their users load, so they have files that import no other.
 */
const SUFFIXES = {
  choice: ["choice", ""],
  type: ["type", ""],
  hints: ["hints", "Hints"],
  tooltip: ["hints", "Tooltip"],
} as const;

export type SharedKind = keyof typeof SUFFIXES;

const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;
const LONGEST = 100;

function digest(text: string): string {
  return createHash("sha1").update(text).digest("hex").slice(0, 6);
}

function upperFirst(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** `PatrolStep` as `patrol-step`. A name that this does not give back, such as `STEP`, gains a digest. */
function slugOf(name: string): string {
  const words = name.match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[^\p{Lu}._$]+/gu) ?? [];
  const slug = words.join("-").toLowerCase();
  const restored = slug.split("-").map(upperFirst).join("");
  return restored === name && !DEVICE.test(slug) ? slug : `${slug}-${digest(name)}`;
}

/** The folders and the name of a declaration's module, or the parts of its package's name. */
export function moduleParts({ file, package: from = "" }: Declared): string[] {
  const module = file?.replace(/\.[cm]?[jt]sx?$/, "") ?? from;
  return module.toLowerCase().match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? [];
}

/** Each user of a type asks for its stem again. */
const stems = new Map<string, string>();

/** `patrol-step.src.guard.type`, for `PatrolStep` in src/guard.ts. Lower case suits every file system. */
export function sharedStem(declared: Declared, kind: SharedKind): string {
  const key = `${kind} ${declared.name} ${declared.file} ${declared.package}`;
  return memo(stems, key, () => stemOf(declared, kind));
}

function stemOf(declared: Declared, kind: SharedKind): string {
  // A mixin is a function, whose name may well be in lower case.
  const names = declared.name
    .split(".")
    .map((name) => (kind === "hints" ? upperFirst(name) : name));
  // TypeScript takes a name with ".d." in it for a declaration file's.
  const notD = (part: string): string => (part === "d" ? "d_" : part);
  const stem = [...names.map(slugOf), ...moduleParts(declared)].map(notD).join(".").normalize();
  const short = [...stem].slice(0, LONGEST / 2).join("");
  return `${Buffer.byteLength(stem) > LONGEST ? `${short}-${digest(stem)}` : stem}.${SUFFIXES[kind][0]}`;
}

export function sharedName({ name, part = "" }: Declared, kind: SharedKind): string {
  const wanted = camelCase(name) + part + SUFFIXES[kind][1];
  return isReserved(wanted) ? `${wanted}Type` : wanted;
}
