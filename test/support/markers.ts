/** Text with conflict markers, as a person leaves it who takes one side of each. */
export function takeSide(text: string, side: "ours" | "theirs"): string {
  return text.replace(/^<{7}.*\n([^]*?)^={7}\n([^]*?)^>{7}.*\n/gm, side === "ours" ? "$1" : "$2");
}
