// What every page runs.
import "./acts.js";
import "./controls.js";
import "./corrections.js";
import "./dialogs.js";
import "./double-taps.js";
import "./hints.js";
import "./late-taps.js";
import "./left-behind.js";
import "./live.js";
import "./saving-first.js";
import "./waiting.js";
import "./restoring.js";
import "./other-tabs.js";
import "./swaps.js";
// Were it lost with the feed's own script, the next whisper would go to the whole table.
import "./hearers.js";
