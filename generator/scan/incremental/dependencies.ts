import { memo } from "../collections.js";
import { Graph, type Vertex } from "./graph.js";
import type { SourceState } from "./state.js";

type Sources = ReadonlyMap<string, SourceState>;

/** All that the scans of a project's files depend on. */
export interface Dependencies {
  graph: Graph;
  /** What every scan depends on. */
  shared: Vertex[];
  /** By file, the vertex of its scan. */
  scans: Map<string, Vertex>;
  /** By file, those of its vertices that anything depends on. */
  vertices: Map<string, Vertex[]>;
  /** The edges in reverse. */
  users: Map<Vertex, Vertex[]>;
}

/** The last result. Most edits change what a file says, and not what it uses. */
let last: { sources: Sources; dependencies: Dependencies } | undefined;

export function dependenciesOf(given: Sources): Dependencies {
  // Copied, since a scan updates its sources in place.
  const sources = new Map([...given].map(([file, source]) => [file, { ...source }]));
  const isSame =
    last?.sources.size === sources.size &&
    [...sources].every(([file, source]) => hasSameEdges(last!.sources.get(file), source));
  last = { sources, dependencies: isSame ? last!.dependencies : findDependencies(sources) };
  return last.dependencies;
}

function hasSameEdges(old: SourceState | undefined, now: SourceState): boolean {
  if (old?.isGlobal !== now.isGlobal || old.needsAll !== now.needsAll) return false;
  const edgesOf = ({ imports, summary }: SourceState): string =>
    JSON.stringify([imports, { ...summary, outline: "", loading: "" }]);
  return (
    (old.summary === now.summary && old.imports === now.imports) || edgesOf(old) === edgesOf(now)
  );
}

function findDependencies(sources: Sources): Dependencies {
  const graph = new Graph(sources);
  const shared = [...sources].flatMap(([file, source]) => {
    if (source.isGlobal) return graph.allOf(file);
    return source.summary.isAmbient ? graph.ambientOf(file) : [];
  });
  const scans = new Map([...sources.keys()].map((file) => [file, graph.scanOf(file)]));
  const [vertices, users] = [new Map<string, Vertex[]>(), new Map<Vertex, Vertex[]>()];
  for (const vertex of graph.reach([...shared, ...scans.values()])) {
    memo(vertices, vertex.file, () => []).push(vertex);
    for (const edge of vertex.edges) memo(users, edge, () => []).push(vertex);
  }
  return { graph, shared, scans, vertices, users };
}
