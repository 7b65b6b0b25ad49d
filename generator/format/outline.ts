/** The consecutive lines of one list, each a whole statement, property or element. */
export interface Run {
  lines: string[];
  /** What kind of list it is: the bracket that opens it, if any, and what ends each line. */
  kind: string;
}

/** A rendered file, as its runs and the text around them. */
export interface Outline {
  runs: Run[];
  /** One more than the runs. Each is empty or ends a line. */
  frame: string[];
}

const ITEM = /^[^/}\])].*[,;]$/;

/** Whether Prettier quotes a key can depend on the other keys, and lists of numbers are filled. */
const DEPENDS_ON_NEIGHBOURS = /^["'\d[-]/;

/**
 * Finds the lists that Prettier is sure to print one item a line. It relies on the templates, which
 * give each item a line, and end a line with any bracket that they leave open. An object that starts
 * so stays open, as does a block, but an array only if it cannot fit in `width`.
 */
export function outline(text: string, width: number, hasLastComma: boolean): Outline | undefined {
  const found: Outline = { runs: [], frame: [] };
  const open: string[] = [];
  let around = "";
  let lines: string[] = [];

  const endRun = (isLast: boolean): void => {
    const [bracket = "", end] = [open.at(-1), lines[0]?.at(-1)];
    const isBroken = bracket !== "[" || lines.join("").replace(/\W+/g, "").length > width;
    // Without its comma, the last item has more room than the others.
    const count = isLast && end === "," && !hasLastComma ? lines.length - 1 : lines.length;
    const taken = isBroken ? lines.splice(0, count) : [];
    if (taken.length > 0) {
      found.runs.push({ lines: taken, kind: bracket + end });
      found.frame.push(around);
      around = "";
    }
    for (const line of lines) around += `${line}\n`;
    lines = [];
  };

  const all = text.split("\n").map((line) => line.trim());
  for (const [at, line] of all.entries()) {
    if (ITEM.test(line)) {
      if (DEPENDS_ON_NEIGHBOURS.test(line)) return undefined;
      lines.push(line);
      continue;
    }
    if (lines.length > 0) endRun(/^[}\]]/.test(line || (all.slice(at).find(Boolean) ?? "")));
    if (/^[}\]]/.test(line)) open.pop();
    if (/[{[]$/.test(line)) open.push(line.at(-1)!);
    around += `${line}\n`;
  }
  found.frame.push(around);
  return lines.length === 0 ? found : undefined;
}
