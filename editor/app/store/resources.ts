// Resources: files in the content folder that the manifest gives ids to.
import { parseJson } from "../../../runtime/internal.js";
import { AssetManifest, type AssetInfo } from "../../../world/index.js";
import {
  DECODED_TYPES,
  faultOfFile,
  isPlainLocation,
  localId,
  type AssetRecord,
} from "../../../world/internal.js";
import { freeName, nameInFields, namesOf, renameInFields } from "./documents.js";
import type { Editor } from "./editor.js";
import { server } from "./server.js";

/** By type, the extensions of its files. Any other file is `data`. */
const TYPES = Object.entries({
  model: /\.(glb|gltf)$/i,
  texture: /\.(png|jpe?g|webp|gif|avif|svg|bmp)$/i,
  font: /\.(ttf|otf|woff2?)$/i,
  sound: /\.(wav|ogg|oga|mp3|flac|m4a|opus)$/i,
  video: /\.(mp4|webm)$/i,
  script: /\.py$/i,
});

export function manifestOf(editor: Editor): string | undefined {
  return namesOf(editor, "manifest")[0];
}

export function resourcesOf(editor: Editor): AssetInfo[] {
  const [manifest] = editor.rootsOf(manifestOf(editor)) as AssetManifest[];
  return Object.entries(manifest?.assets ?? {}).map(([id, record]) => ({ id, ...record }));
}

/** Edits the manifest's records as one undo step, after `prepare`. `update` may return the id of one to show. */
export function changeResources(
  editor: Editor,
  label: string,
  update: (records: Map<string, AssetRecord>, newId: () => string) => string | void,
  prepare?: () => void,
): void {
  editor.change(label, (drafts) => {
    prepare?.();
    const known = manifestOf(editor);
    const name = known ?? freeName(editor, "assets");
    if (!known) drafts.create(name, new AssetManifest());
    const { assets = {} } = drafts.read(name) as { assets?: Record<string, AssetRecord> };
    const records = new Map(Object.entries(assets));
    const item = drafts.edit(({ newId }) => update(records, newId));
    const root = localId(editor.documents.get(name)!.root)!;
    drafts.set(name, root, "assets", Object.fromEntries(records));
    return item ? { document: name, ids: [], item } : {};
  });
}

/** Changes a resource's record. Fields that hold its old name are given its id, and so follow it. */
export function updateResource(editor: Editor, id: string, change: Partial<AssetRecord>): void {
  const old = resourcesOf(editor).find((each) => each.id === id)!;
  if (change.location !== undefined && !isPlainLocation(change.location)) {
    return editor.fail(`A location is a path below the content folder, with no "..", "." or "//".`);
  }
  changeResources(
    editor,
    `Change ${old.name}`,
    (records) => {
      records.set(id, { ...records.get(id)!, ...change });
      return id;
    },
    () => {
      const name = change.name === undefined ? undefined : nameInFields(editor, id);
      if (name !== undefined) editor.setDocuments(renameInFields(editor, undefined, name, id));
    },
  );
}

/** Files of these formats would be taken for `data`, and never show. */
const OTHER_MODELS = /\.(fbx|obj|blend|dae|3ds|stl|usdz?)$/i;
/** The types that the host decodes itself, so that a replacement file must be of the same type. */
const DECODED = ["model", "texture", "font", "sound"];

/**
 * Refuses a file that would be read as a document, or as a broken one, in the content folder. It
 * could shadow the document of the same name, and the editor could not remove it again.
 */
async function checkFile(file: File): Promise<void> {
  const isJson = /\.jsonc?$/i.test(file.name);
  const text = await (isJson ? file : file.slice(0, 4096)).text().catch(() => {
    throw new Error("It cannot be read. If it is a folder, drop the files that are in it.");
  });
  if (file.size === 0) throw new Error("It is empty.");
  if (OTHER_MODELS.test(file.name)) throw new Error("Export the model as a .glb file.");
  if (/^RFLB|"reflectory"\s*:\s*\d/.test(text.slice(0, 4096))) {
    throw new Error("It is a document, not a resource. Copy it into the content folder to use it.");
  }
  if (isJson) parseJson(text);
}

/** Copies a file into the content folder, beside its type. `wanted` is the type that it replaces. */
export async function upload(editor: Editor, file: File, wanted = ""): Promise<AssetRecord> {
  await checkFile(file);
  const [type = "data"] = TYPES.find(([, pattern]) => pattern.test(file.name)) ?? [];
  if (DECODED.includes(wanted) && type !== wanted) throw new Error(`${file.name} is no ${wanted}.`);
  const bytes = DECODED_TYPES.includes(type) && new Uint8Array(await file.arrayBuffer());
  const fault = bytes ? faultOfFile(type, file.name, bytes) : undefined;
  if (fault?.level === "damaged") throw new Error(`It ${fault.why}.`);
  const peer = resourcesOf(editor).find(
    (each) => each.type === type && isPlainLocation(each.location),
  );
  const folder = peer?.location.replace(/[^/]*$/, "") ?? "assets/";
  const safe = file.name.replace(/^\.|[<>:"/\\|?*#%\p{Cc}]/gu, "-");
  const location = await server.import(folder + safe, file);
  return { name: file.name.replace(/(?<=.)\.[^.]*$/, ""), type, location };
}

function addResources(editor: Editor, added: readonly AssetRecord[]): void {
  changeResources(editor, "Import", (records, newId) => {
    for (const record of added) {
      const all = [...records.values()];
      if (all.some(({ location }) => location === record.location)) continue;
      // Names must be unique, since code finds an asset by its name.
      let { name } = record;
      for (let n = 2; all.some((other) => other.name === name); n++) name = `${record.name} ${n}`;
      records.set(newId(), { ...record, name });
    }
  });
  editor.notify(`Imported ${added.length > 1 ? `${added.length} files` : added[0]!.name}.`);
}

/** Imports the usable files, and reports the rest. */
export async function importFiles(editor: Editor, files: readonly File[]): Promise<void> {
  const added: AssetRecord[] = [];
  const refused: string[] = [];
  for (const file of files) {
    await upload(editor, file).then(
      (record) => added.push(record),
      (error: Error) => refused.push(`${file.name} was not imported: ${error.message}`),
    );
  }
  if (added.length > 0) addResources(editor, added);
  // Reported last and as one notice, since each notice replaces the one before.
  if (refused.length > 0) editor.fail(refused.join("\n"));
}
