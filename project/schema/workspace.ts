import path from "node:path";
import {
  Census,
  compareLocks,
  lockOf,
  memo,
  TYPESCRIPT,
  withFormerBases,
  withPackages,
  type Change,
  type Dialect,
  type Hit,
  type Lock,
  type Project,
  type SoundProject,
} from "../../generator/internal.js";
import type { Diagnostic, Site } from "../../generator/index.js";
import { widgets } from "../../world/generated/editor/index.js";
import { registry } from "../../world/generated/index.js";
import { readContent, type Content } from "../content/files.js";
import { openAll, type Opened } from "../content/open.js";
import type { Finding } from "../content/problems.js";
import { findDataFiles, type DataFile } from "../data/files.js";
import { openData, type OpenedData } from "../data/open.js";
import type { GameCode, GameHost, Need, StepCode } from "../game/index.js";
import { underFormat1 } from "./format-1.js";
import { lockHandWritten } from "./hand-written.js";
import { withPackageRemedy } from "./packages.js";

/** A change, with the saved values that it concerns. */
export interface CountedChange extends Change {
  hits: Hit[];
  /** The change loses data, and the lock records that as intended. */
  isAccepted?: boolean;
}

/** What a workspace needs of the project's Python scripts. The Python integration provides it. */
export interface Scripts {
  /** The text that the recorded module should have, if the file on disk is out of date. */
  freshRecord?: string;
  /** Where a script declares a class's field, or else the class. */
  siteOf(className: string, field: string | undefined): Site | undefined;
  /** The words of remedies for the classes of scripts. */
  dialect: Dialect;
  /** Checks the record, and the ids by which scripts name other classes. */
  check(workspace: Workspace): Promise<Diagnostic[]>;
}

/** A sound project with its content, for the commands that need both. Each part is loaded on first use. */
export class Workspace {
  readonly project: Project;
  #content: Content | undefined;
  #dataFiles: DataFile[] | undefined;
  #data: Promise<OpenedData> | undefined;
  #code: Promise<GameCode> | undefined;
  readonly #stepCode = new Map<Need, Promise<StepCode>>();
  /** The warnings of loading code, which a second load would repeat. */
  readonly #warned = new Set<string>();
  #opened: Promise<Opened> | undefined;

  constructor(
    private readonly host: GameHost,
    readonly sound: SoundProject,
    readonly scripts?: Scripts,
  ) {
    this.project = sound.project;
  }

  get content(): Content {
    const { content, lock } = this.project;
    return (this.#content ??= readContent(content, [
      lock,
      ...this.dataFiles.map(({ file }) => file),
    ]));
  }

  get dataFiles(): DataFile[] {
    return (this.#dataFiles ??= findDataFiles(this.project));
  }

  /** The data files as today's classes load them. Where none are configured, no game code runs. */
  data(): Promise<OpenedData> {
    const code = (): Promise<GameCode> =>
      this.project.data?.length ? this.code() : Promise.resolve({ registry, widgets });
    return (this.#data ??= code().then((loaded) => openData(loaded, this.sound, this.dataFiles)));
  }

  code(): Promise<GameCode> {
    return (this.#code ??= this.#load("content"));
  }

  /** Less code than `code` gives, unless that is loaded anyway. */
  stepCode(need: Need): Promise<StepCode> {
    return this.#code ?? memo(this.#stepCode, need, () => this.#load(need));
  }

  async #load(need: Need): Promise<GameCode> {
    const { loadGame } = await import("../game/index.js");
    const host: GameHost = {
      importBundle: (file) => this.host.importBundle(file),
      warn: (warning) => {
        const text = JSON.stringify(warning.site ?? warning.message);
        if (!this.#warned.has(text)) this.host.warn(warning);
        this.#warned.add(text);
      },
    };
    return loadGame(host, this.sound, this.scripts?.freshRecord, need);
  }

  /** The content as today's classes load it. Where there is none, no game code runs. */
  opened(): Promise<Opened> {
    return (this.#opened ??= this.open(false));
  }

  /** Loads the content anew. With `building` it is held to all that a game of worlds needs. */
  async open(building: boolean): Promise<Opened> {
    const { files } = this.content;
    const code = files.length > 0 ? await this.code() : { registry, widgets };
    return openAll(code, files, this.project.content, building);
  }

  /** The files that are no documents, which takes no game code to tell. */
  get broken(): Finding[] {
    return this.content.broken.map((source) => ({
      source,
      problems: source.problems,
      severity: "error",
    }));
  }

  /** Today's schema. */
  async lock(): Promise<Lock> {
    const model = withPackages(this.sound.model, this.sound.packages);
    if (model.handWritten.length === 0) return lockOf(model);
    const game = await this.code();
    const handWritten = model.handWritten.map(({ id }) => lockHandWritten(game.registry.find(id)!));
    return lockOf(model, handWritten);
  }

  async changesSince(old: Lock): Promise<CountedChange[]> {
    const { model } = this.sound;
    const owners = new Map(
      [...model.classes, ...model.handWritten].map((owner) => [owner.id, owner]),
    );
    const dialectOf = (id: string): Dialect => {
      const file = owners.get(id)?.export.file;
      const isScript = file && path.resolve(this.project.root, file) === this.project.python;
      return (isScript && this.scripts?.dialect) || TYPESCRIPT;
    };
    const nameOf = (id: string): string => owners.get(id)?.name ?? id;
    const isPublished = (id: string): boolean => Boolean(model.package) && owners.has(id);
    const today = withFormerBases(await this.lock(), old, model);
    const changes = compareLocks(old, today, nameOf, dialectOf, isPublished);
    const census = changes.some(({ reach }) => reach)
      ? new Census([...this.content.files, ...(await this.data()).saved])
      : undefined;
    let counted = changes.map((change) => ({
      ...change,
      hits: change.reach ? census!.find(old, change.reach) : [],
    }));
    if (old.reflectoryLock === 1) counted = underFormat1(this, old, today, counted);

    // A new version is a claim. Where content can test it, a value that the steps leave behind is lost.
    const claimed = counted.filter(
      ({ verdict, kind, hits }) => verdict === "migrated" && kind === "removed" && hits.length > 0,
    );
    const migrated =
      claimed.length > 0
        ? new Census([...(await this.opened()).migrated, ...(await this.data()).migrated])
        : undefined;
    for (const change of claimed) {
      const left = migrated!.find(old, change.reach!);
      if (left.length === 0) continue;
      const remedy =
        "The class has a new version, but its migration leaves these values as they are. Convert or delete them there.";
      change.verdict = "breaking";
      change.hits = left;
      change.remedy = [remedy, ...(change.remedy ?? []).slice(0, 1)];
    }
    return counted.map((change) => withPackageRemedy(this.sound, change));
  }
}
