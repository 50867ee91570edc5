// What every page runs.
import "./acts.js";
import "./controls.js";
import "./dialogs.js";
import "./double-taps.js";
import "./hints.js";
import "./late-taps.js";
import "./left-behind.js";
import "./live.js";
import "./saving-first.js";
import "./waiting.js";
import "./restoring.js";
import "./swaps.js";
