import path from "node:path";
import { analyse, inReadingOrder, type Analysis } from "./analyse.js";
import { buildOf } from "./cache/build.js";
import { QueryKind, hashNames, type Disk } from "./cache/disk.js";
import { DraftDisk, type Drafts } from "./cache/draft-disk.js";
import type { RunRecord } from "./cache/run-record.js";
import type { Store } from "./cache/store.js";
import { WorkCache, type Work } from "./cache/work.js";
import { loadObserved } from "./config/index.js";
import { isError, type Diagnostic } from "./diagnostics/diagnostic.js";
import { Stop } from "./diagnostics/stop.js";
import { customRecipes } from "./emit/custom.js";
import { recipesOf, recipesOfClass } from "./emit/index.js";
import type { GenerateResult, RunOptions } from "./generate.js";
import { lockForBindings } from "./lock/for-bindings.js";
import type { Lock } from "./lock/lock.js";
import { withOldValues } from "./lock/old-values.js";
import type { Model } from "./model/model.js";
import { outputQuery, Outputs, type Made } from "./outputs.js";
import { displayPath } from "./paths.js";
import type { Project } from "./project.js";
import type { ScanState } from "./scan/incremental/state.js";
import type { Parsed } from "./scan/program/host.js";
import { applyPlan } from "./write/apply.js";
import { isStaged } from "./write/atomic.js";
import { planOutput, type Plan } from "./write/plan.js";

export interface Outcome {
  result: GenerateResult;
  /** Present if the output folder is now up to date, and the run's findings can be trusted. */
  record?: RunRecord;
}

/** The build that this process loaded, which a later install does not replace. */
let loadedBuild: string | undefined;

/** Scans, emits, formats and writes, redoing only what has changed since its last run or the cache's. */
export class Pipeline {
  readonly #parsed: Parsed = new Map();
  readonly #cache: WorkCache;
  #work: Work | undefined;
  /** The scan that `analyse` starts from until there has been a run. */
  #analysed: ScanState | undefined;
  #isSaved = true;

  constructor(
    private readonly options: RunOptions & { cwd: string },
    store: Store,
  ) {
    this.#cache = new WorkCache(store);
  }

  async run(disk: Disk): Promise<Outcome> {
    const installed = buildOf(disk);
    const build = (loadedBuild ??= installed);
    const { project, diagnostics } = loadObserved(this.options, disk);
    if (!project) return { result: failed(inReadingOrder(diagnostics)) };
    disk.hide(project.out);

    const work = this.#work ? { ...this.#work } : this.#cache.read(build);
    const place = { root: project.root, out: project.out, cwd: this.options.cwd };
    const outputs = new Outputs(place, disk, work, this.options.check);
    try {
      const outcome = await this.#update(project, disk, work, outputs);
      if (disk.hasChangedMidRun) this.#parsed.clear();
      else [this.#work, this.#isSaved] = [work, false];
      return disk.hasChangedMidRun || installed !== build ? { result: outcome.result } : outcome;
    } finally {
      await outputs.close();
    }
  }

  /** Scans and checks as a run does, and writes nothing. `earlier` is what the last run saw of the disk. */
  async analyse(drafts: Drafts, earlier?: RunRecord["results"]): Promise<Analysis> {
    const disk = new DraftDisk(drafts, earlier);
    const previous =
      this.#work?.scan ?? this.#analysed ?? this.#cache.read((loadedBuild ??= buildOf(disk))).scan;
    const analysis = await analyse(this.options, { disk, previous, parsed: this.#parsed });
    if (disk.hasChangedMidRun) this.#parsed.clear();
    else if (drafts.size === 0 && !this.#work) this.#analysed = analysis.state;
    return analysis;
  }

  /** Writes the cache. It is large, so a session does that when it has time. */
  save(): void {
    if (this.#work && !this.#isSaved) this.#cache.write(this.#work);
    this.#isSaved = true;
  }

  async #update(project: Project, disk: Disk, work: Work, outputs: Outputs): Promise<Outcome> {
    const { cwd, check, onProgress } = this.options;
    const { scan, isSameCode, usedModels } = await import("./scan/index.js");
    const scanned = scan(project, {
      disk,
      previous: work.scan,
      parsed: this.#parsed,
      onScanned({ classes, importExtension, done, total }) {
        const recipes = classes.flatMap((type) => recipesOfClass(type, project.language));
        for (const recipe of recipes) outputs.start(recipe, { ...project, importExtension });
        onProgress?.({ step: "scanning", done, total });
      },
    });
    work.scan = scanned.state ?? work.scan;
    const diagnostics = inReadingOrder(scanned.diagnostics);
    const fail = (...errors: Diagnostic[]): Outcome => ({
      result: failed([...diagnostics, ...errors]),
    });
    if (diagnostics.some(isError)) return fail();

    let model: Model;
    let lock: Lock | undefined;
    try {
      model = withOldValues(project, scanned.model, disk);
      const packages = (): Model[] => usedModels(project, model, scanned.state!, disk);
      lock = lockForBindings(project, model, packages, disk);
    } catch (error) {
      if (error instanceof Stop) return fail(error.diagnostic);
      throw error;
    }
    const custom = customRecipes(project, model, disk);
    if (custom.some((each) => "code" in each))
      return fail(...custom.filter((each) => "code" in each));
    const made = await outputs.finish(
      [
        ...recipesOf(model, project.language, scanned.firstImports, lock),
        ...custom.filter((each) => "render" in each),
      ],
      { ...project, importExtension: scanned.importExtension },
      (done, total) => onProgress?.({ step: "formatting", done, total }),
    );
    work.plugins = outputs.plugins;
    if (!Array.isArray(made)) return fail(made);
    // The project's own formatter may lay the output out. Only new Prettier settings overrule it.
    const isRestyled = !check && work.outputs && work.outputs.format !== outputs.inputs.key;
    const plan = planOutput(made, { out: project.out, cwd }, isRestyled ? undefined : isSameCode);
    if (plan.diagnostics.length > 0) return fail(...plan.diagnostics);
    const unchanged = plan.unchanged.map((file) => displayPath(cwd, file));
    const result: GenerateResult = { ...failed(diagnostics), status: "ok", unchanged };

    if (check) {
      if (plan.changes.length === 0) return { result };
      const { describeChange } = await import("./write/stale.js");
      const stale = plan.changes.map((change) => describeChange(change, cwd));
      return { result: { ...result, status: "stale", stale } };
    }
    const errors = applyPlan(plan, cwd);
    if (errors.length > 0) return fail(...errors);
    for (const { file, after } of plan.changes) {
      (after === undefined ? result.removed : result.written).push(displayPath(cwd, file));
    }
    noteOutput(project.out, made, plan, disk);
    work.outputs = {
      format: outputs.inputs.key,
      files: made.map((file) => [file.path, file.provenance]),
    };
    const files = made.map((file) => file.path);
    return {
      result,
      record: { out: project.out, results: disk.results, files, warnings: diagnostics },
    };
  }
}

/** Notes what the folder should now hold, rather than looking: another run may be writing there too. */
function noteOutput(out: string, made: Made[], plan: Plan, disk: Disk): void {
  for (const { path: file, text, provenance } of made) {
    if (text === undefined) continue;
    const query = outputQuery(out, file);
    provenance[2] = plan.equivalents.get(query.slice(1)) ?? provenance[2];
    disk.expect(query, provenance[2]);
  }
  const listings = new Map(
    plan.folders.map((folder) => [folder, new Set(plan.listings.get(folder))]),
  );
  for (const file of plan.folders) listings.get(path.dirname(file))?.add(path.basename(file));
  for (const { file, after } of plan.changes) {
    listings.get(path.dirname(file))?.[after === undefined ? "delete" : "add"](path.basename(file));
  }
  for (const [folder, names] of listings) {
    disk.expect(QueryKind.names + folder, hashNames([...names].filter((name) => !isStaged(name))));
  }
  // It may not have existed before.
  disk.results.delete(QueryKind.kind + out);
}

function failed(diagnostics: Diagnostic[]): GenerateResult {
  return { status: "error", diagnostics, written: [], removed: [], unchanged: [], stale: [] };
}
