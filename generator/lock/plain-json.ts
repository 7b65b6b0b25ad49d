// Reads a lock's text with the engine's own parser, which is many times quicker than one that keeps places.

/** The parser that keeps places recurses, and no type comes near this depth. */
export const MAX_NESTING = 600;

/** In valid JSON, each colon outside a string follows a name. */
function namesInText(text: string): number {
  let [names, isInString] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (char === '"') isInString = !isInString;
    else if (char === ":" && !isInString) names++;
  }
  return names;
}

/** NaN if the data is too deep, or has an infinite number, or a `null` outside a default. */
function namesInData(data: unknown, depth: number, isDefault: boolean): number {
  if (data === null) return isDefault ? 0 : NaN;
  if (typeof data !== "object") return data === Infinity || data === -Infinity ? NaN : 0;
  if (depth >= MAX_NESTING) return NaN;
  const keys = Object.keys(data);
  let names = Array.isArray(data) ? 0 : keys.length;
  for (const key of keys)
    names += namesInData(data[key as keyof object], depth + 1, isDefault || key === "initial");
  return names;
}

/** Gives nothing unless the text is strict JSON that has no name twice, and no `null` out of place. */
export function parsePlainJson(text: string): unknown {
  try {
    const data: unknown = JSON.parse(text);
    return namesInData(data, 0, false) === namesInText(text) ? data : undefined;
  } catch {
    return undefined;
  }
}
