import { count, type Hit } from "../../generator/internal.js";
import { filesOf, listFirst, withCost } from "./findings.js";
import type { CountedChange } from "./workspace.js";

const SECTIONS: [CountedChange["verdict"], string][] = [
  ["breaking", "Breaking"],
  ["migrated", "Left to a migration"],
  ["warning", "Worth a look"],
  ["safe", "Safe"],
];

/** What a reviewer needs besides the sentence: the values now out of range, or where the losses are. */
function details({ kind, verdict, hits }: CountedChange): string[] {
  if (kind === "limit") {
    const listed = hits
      .slice(0, 10)
      .map(({ file, object, value }) => `${value} in ${file}, ${object}`);
    return hits.length > 10 ? [...listed, `and ${hits.length - 10} more`] : listed;
  }
  return hits.length > 0 && (verdict === "breaking" || kind === "removed")
    ? [`in ${listFirst(filesOf(hits), 10)}`]
    : [];
}

/** The lines of each section that has a change, under its title. */
function sections(
  changes: readonly CountedChange[],
  heading: (title: string) => string,
  lines: (change: CountedChange) => string[],
): string[] {
  return SECTIONS.flatMap(([verdict, title]) => {
    const members = changes.filter((change) => change.verdict === verdict);
    return members.length > 0 ? [heading(title), ...members.flatMap(lines)].join("\n") : [];
  });
}

function headline(changes: readonly CountedChange[], since: string): string {
  const breaking = changes.filter(({ verdict }) => verdict === "breaking").length;
  if (changes.length === 0) return `The schema has not changed since ${since}.`;
  return `${count(changes.length, "change")} to the schema since ${since}, ${breaking || "none"} breaking.`;
}

/** Users' names and values stay text: outside code spans, all that Markdown could read is escaped. */
function escapeMarkdown(text: string, spans: boolean): string {
  const parts =
    spans && text.split("`").length % 2 === 1 && !text.includes("``") ? text.split("`") : [text];
  const escape = (part: string): string => part.replace(/[\\`*_[\]<>|~&@#!]/g, "\\$&");
  return parts
    .map((part, index) => (index % 2 === 1 ? part : escape(part)))
    .join("`")
    .replace(/\s+/g, " ");
}

/** JSON has no infinite numbers and no NaN. */
function forJson(hit: Hit): Hit {
  return Number.isFinite(hit.value) ? hit : { ...hit, value: String(hit.value) };
}

/** By format, the changes for a reviewer. `since` names what they are measured from. */
export const CHANGELOGS: Record<
  string,
  (changes: readonly CountedChange[], since: string) => string
> = {
  text(changes, since) {
    const lines = (change: CountedChange): string[] => [
      `  ${withCost(change)}`,
      ...details(change).map((line) => `      ${line}`),
    ];
    const parts = sections(changes, (title) => `${title}:`, lines);
    return [headline(changes, since), ...parts].join("\n\n");
  },
  markdown(changes, since) {
    const lines = (change: CountedChange): string[] => [
      `- ${escapeMarkdown(withCost(change), true)}`,
      ...details(change).map((line) => `  - ${escapeMarkdown(line, false)}`),
    ];
    const parts = sections(changes, (title) => `### ${title}\n`, lines);
    return [escapeMarkdown(headline(changes, since), true), ...parts].join("\n\n");
  },
  json(changes) {
    const entries = changes.map(({ verdict, kind, type, reach, field, message, remedy, hits }) => ({
      verdict,
      kind,
      class: type,
      field: kind === "removed" ? (reach?.field ?? field) : (field ?? reach?.field),
      message,
      remedy: verdict === "breaking" ? remedy?.join("\n") : undefined,
      count: hits.length,
      files: filesOf(hits),
      outOfRange: kind === "limit" ? hits.map(forJson) : undefined,
    }));
    return JSON.stringify({ changes: entries }, null, 2);
  },
};
