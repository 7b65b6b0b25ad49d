import { ReflectError } from "reflectory";
import { createGame, type Game } from "reflectory/world";

export const SAVE_KEY = "last-beacon.save";

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** A message for the player. `problem` has the details, for the console. */
export interface Outcome {
  message: string;
  problem?: string;
}

/** One saved game. A save that fails to load is left untouched until the player discards it. */
export class SaveSlot {
  readonly #key: string;

  /**
   * `store` is a function because reading `localStorage` throws where storage is blocked. A game that
   * starts in another `scene` than the adventure's has a save of its own.
   */
  constructor(
    private readonly game: Game,
    private readonly store: () => Store,
    scene?: string,
  ) {
    this.#key = scene ? `${SAVE_KEY}.${scene}` : SAVE_KEY;
  }

  get isUsed(): boolean {
    try {
      return this.store().getItem(this.#key) !== null;
    } catch {
      return false;
    }
  }

  save(): Outcome {
    return this.#attempt("Not saved: the saved game is damaged. Delete discards it.", (store) => {
      this.#verify(store);
      store.setItem(this.#key, toText(this.game.save()));
      return "Game saved.";
    });
  }

  load(): Outcome {
    return this.#attempt("The saved game is damaged, and was not loaded.", (store) => {
      const save = store.getItem(this.#key);
      if (save === null) return "There is no saved game.";
      this.game.restore(toBytes(save));
      return "Game loaded.";
    });
  }

  /** Removes the save only if it is damaged, so that a stray key press cannot cost a good one. */
  discard(): Outcome {
    return this.#attempt("", (store) => {
      try {
        this.#verify(store);
        return "There is no damaged save to discard.";
      } catch (error) {
        if (!(error instanceof ReflectError)) throw error;
        store.removeItem(this.#key);
        return "The damaged save was discarded.";
      }
    });
  }

  /** Restores the save in a trial game. It is read again, since another tab may have written it. */
  #verify(store: Store): void {
    const save = store.getItem(this.#key);
    if (save === null) return;
    const trial = createGame(this.game.content, { onProblem() {} });
    trial.restore(toBytes(save));
    trial.unload();
  }

  #attempt(damaged: string, work: (store: Store) => string): Outcome {
    try {
      return { message: work(this.store()) };
    } catch (error) {
      const message =
        error instanceof ReflectError ? damaged : "This browser's storage cannot be used.";
      return { message, problem: error instanceof Error ? error.message : String(error) };
    }
  }
}

// `localStorage` holds text. The binary form is worth encoding for its checksum, which detects damage.
function toText(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function toBytes(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    throw new ReflectError([{ path: "", message: "It is not Base64" }]);
  }
}
