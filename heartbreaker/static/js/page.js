// What every page runs.
import "./acts.js";
import "./controls.js";
import "./dialogs.js";
import "./hints.js";
import "./live.js";
import "./waiting.js";
import "./unsent.js";
import "./swaps.js";
