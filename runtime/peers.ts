/** Any version of an optional peer may be installed. These are the oldest that our own parts run on. */
const OLDEST = { vite: "5", three: "0.180", pyodide: "314", dockview: "8" };

export type Peer = keyof typeof OLDEST;

/**
 * What to tell someone who uses `part` with these versions of its peers, if any is too old. The
 * message has no full stop.
 */
export function outdatedPeers(
  part: string,
  installed: Partial<Record<Peer, string>>,
): string | undefined {
  const old = (Object.entries(installed) as [Peer, string][]).filter(
    ([name, version]) => version.localeCompare(OLDEST[name], "en", { numeric: true }) < 0,
  );
  if (old.length === 0) return undefined;
  const needs = old.map(([name, version]) => `${name} ${OLDEST[name]} or later (found ${version})`);
  const wanted = old.map(([name]) => `${name}@${OLDEST[name]}`);
  return `${part} needs ${needs.join(" and ")}. Upgrade with \`npm install ${wanted.join(" ")}\``;
}
