import { toBinary, type Registry } from "../../runtime/index.js";
import { crc32, encodeDocument, writeDocument, type DocumentData } from "../../runtime/internal.js";
import { AssetManifest, Bundle, GameSettings, Scene } from "../classes/documents.js";
import { reachable, rowsOf } from "../content/library.js";
import type { Objects } from "../content/objects.js";
import { withoutEditorOnly } from "../content/profiles.js";
import { closure, idOf, localIdsIn, referencesIn } from "../content/references.js";
import { ContentSink } from "../content/sink.js";
import { compilePipelines } from "../pipeline/build.js";
import { chosenScene } from "./review.js";

export interface Products {
  classes: Uint8Array;
  game: Uint8Array;
}

/** The documents' roots by name, with settings that name a first scene wherever a game needs those. */
function rootsOf(content: ReadonlyMap<string, Objects>): Map<string, object> {
  const roots = new Map([...content].map(([name, { root }]) => [name, root]));
  const scenes = [...roots].flatMap(([name, root]) => (root instanceof Scene ? [name] : []));
  const settings = [...roots.values()].find((root) => root instanceof GameSettings);
  const firstScene = chosenScene(scenes, settings);
  if (firstScene === undefined) return roots;
  if (settings) settings.firstScene = firstScene;
  // No edit gives a document a name that starts with a dot.
  else roots.set(".settings", Object.assign(new GameSettings(), { firstScene }));
  return roots;
}

/**
 * Makes the build products of loaded content, whose objects it modifies. Instances are expanded,
 * and the same content gives the same bytes. `relocate` gives an asset's location in the build.
 */
export function pack(
  registry: Registry,
  content: ReadonlyMap<string, Objects>,
  relocate: (location: string) => string,
): Products {
  const roots = rootsOf(content);
  const documents = [...roots.keys()].sort().map((name) => {
    const root = roots.get(name)!;
    for (const record of root instanceof AssetManifest ? Object.values(root.assets) : []) {
      record.location = relocate(record.location);
    }
    const whole = writeDocument(new ContentSink(registry, root, { document: name }), root);
    const objects = withoutEditorOnly(registry, whole.objects);
    const built: DocumentData = {
      ...whole,
      profile: "build",
      root: withoutEditorOnly(registry, whole.root),
      objects,
    };
    return { name, whole, built, isScene: root instanceof Scene };
  });
  const compiled = compilePipelines(
    registry,
    new Map(documents.map((each) => [each.name, each.built])),
  );
  for (const each of documents) each.built = compiled.get(each.name)!;
  const wanted = new Map(documents.map(({ name }) => [name, [] as string[]]));
  for (const { built } of documents) {
    for (const reference of referencesIn([built.root, built.objects])) {
      if (reference.$document !== undefined) wanted.get(reference.$document)?.push(idOf(reference));
    }
  }

  const [classes, game] = [new Bundle(), new Bundle()];
  for (const { name, whole, built, isScene } of documents) {
    // Drops objects that only `editorOnly` fields reach. Objects that were never reachable stay.
    const reached = reachable(whole);
    const orphans = whole.objects.flatMap(({ $id }) => (reached.has($id) ? [] : [$id]));
    const starts = [...localIdsIn(built.root), ...orphans, ...wanted.get(name)!];
    const kept = closure(starts, (id) => rowsOf(built).get(id));
    const objects = built.objects.filter(({ $id }) => kept.has($id));
    const bytes = encodeDocument(registry, { ...built, objects });
    (isScene ? game : classes).documents.push(bytes);
  }
  // Both are named after the classes, by which `openBuild` tells a pair that was not built together.
  const checksum = crc32(new DataView(toBinary(registry, classes).buffer), 0);
  const stamp = { document: `build-${checksum.toString(16)}` };
  return { classes: toBinary(registry, classes, stamp), game: toBinary(registry, game, stamp) };
}
