// Runs samples, in Node or in a page, and compares what they do with what their comments state.

/** Gives the fault of each sample and stated result by its id: an empty text where there is none. */
export async function runSamples(samples) {
  const faults = {};
  let printed;
  const compare = (id, actual, expected) => {
    faults[id] ||= actual === expected ? "" : `Expected ${expected}, and got ${actual}`;
  };
  console.log = (...values) => {
    printed = values.map((value) => (typeof value === "string" ? value : show(value))).join(" ");
  };
  globalThis.probe = {
    gives: (id, actual, expected) => compare(id, show(actual), show(expected)),
    prints: (id, expected) => compare(id, printed, expected),
    throws(id, run, expected) {
      try {
        run();
        compare(id, "no error", expected);
      } catch (error) {
        compare(id, String(error).includes(expected) ? expected : String(error), expected);
      }
    },
  };
  for (const [id, load] of samples) {
    faults[id] = await load().then(
      () => "",
      (error) => `It threw ${error}`,
    );
  }
  return faults;
}

/** A value as JSON, with sorted keys, and with the values that JSON would drop or confuse. */
function show(value) {
  return JSON.stringify(value, (_key, part) => {
    if (part instanceof Map || part instanceof Set) return [...part];
    if (typeof part === "number" && !Number.isFinite(part)) return String(part);
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).toSorted(([a], [b]) => (a < b ? -1 : 1)));
  });
}
