import { cvar } from "reflectory";

/** The console, on the key left of 1, changes these. The game only ever reads the fields. */
export class Settings {
  /** The code of one of the game's languages: en or es. */
  @cvar("ui_language") static language = "en";
  /** The name of one of the game's skins: dusk or parchment. */
  @cvar("ui_skin") static skin = "dusk";
  /** How far the camera stays from the player, as a factor. */
  @cvar("cam_distance", { min: 0.5, max: 3 }) static cameraDistance = 1;
  /** How far guards see, as a factor. */
  @cvar("g_sight", { min: 0, max: 2 }) static guardSight = 1;
  /** Whether the sun casts shadows. */
  @cvar("r_shadows") static shadows = true;
  /** The share of the screen's pixels, along each side, that is drawn. */
  @cvar("r_scale", { min: 0.1, max: 1 }) static renderScale = 1;
  /** Smooths edges, from the next time that the page is loaded. */
  @cvar("r_antialias") static antialias = true;
  /** The volume of the music. */
  @cvar("s_music", { min: 0, max: 1 }) static musicVolume = 0.6;
}
