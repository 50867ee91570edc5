// On a slow connection a form can be filled in before the modules come. They are told of it again.
{
  const begun = new Set();
  const note = ({ target }) => begun.add(target);
  const tell = () => {
    for (const field of begun) field.dispatchEvent(new Event("input", { bubbles: true }));
  };

  document.addEventListener("input", note);
  document.addEventListener("unsent:listening", () => {
    document.removeEventListener("input", note);
    tell();
  });
  document.addEventListener("DOMContentLoaded", tell); // For the page's own modules.
}

// An act waits for them too, since a plain post would miss their checks and a whisper's hearers.
{
  const [SOON, REACTION, NEAR] = [300, 400, 48];
  const waiting = new Map();
  const chosen = new Set();
  let isOver = false;
  let last = null;
  const choose = ({ target }) =>
    target.closest("[data-submit-on-change]") && chosen.add(target.form);
  const fields = (form) => (form ? String(new URLSearchParams(new FormData(form))) : "");
  // An act also depends on the text that it saves first, into which a draft may be put back.
  const contents = (form) =>
    fields(form) + fields(form.dataset.after && document.querySelector(form.dataset.after)?.form);
  // The first half of a double tap may be what led to this page.
  const isSecond = ({ detail, timeStamp }) =>
    detail === 2 || (detail && timeStamp < SOON && matchMedia("(pointer: coarse)").matches);
  // Whoever taps again because a page is slow to come is aiming at the page that has just gone.
  // So is any tap, if that page went unasked.
  const isAgain = (click) => {
    const [drawn, load] = ["paint", "navigation"].map(
      (type) => performance.getEntriesByType(type)[0],
    );
    const isLedHere = document.referrer && load?.type === "navigate";
    if (!(isLedHere && click.timeStamp - drawn?.startTime < REACTION)) return false;
    const [x, y, near = NEAR] = JSON.parse(sessionStorage.getItem("last tap")) ?? [];
    return click.detail === 1 && Math.hypot(click.clientX - x, click.clientY - y) < near;
  };
  const sayTooLate = () => document.dispatchEvent(new Event("tap:late"));
  const wait = (click) => {
    last = click.detail ? [click.clientX, click.clientY] : null;
    const button = click.target.closest("button, label, [type=checkbox], [type=radio]");
    const isLate = button && isAgain(click);
    if (!isLate && (isOver || button?.type !== "submit" || !button.form?.matches("[hx-post]")))
      return;
    click.preventDefault();
    click.stopImmediatePropagation();
    if (isLate) return isOver ? sayTooLate() : addEventListener("DOMContentLoaded", sayTooLate);
    if (isSecond(click) || waiting.has(button)) return;
    button.classList.add("tapped");
    waiting.set(button, contents(button.form));
  };
  const stopWaiting = () => {
    isOver = true;
    removeEventListener("change", choose);
    for (const button of waiting.keys()) button.classList.remove("tapped");
  };
  const sayUnloaded = () => document.getElementById("unloaded")?.removeAttribute("hidden");

  addEventListener("click", wait, true);
  addEventListener("change", choose);
  // The window hears this after the document, where htmx and the modules finish setting up.
  addEventListener("DOMContentLoaded", () => {
    stopWaiting();
    for (const form of chosen) window.htmx?.trigger(form, "submit");
    chosen.clear();
    for (const [button, seen] of waiting) {
      waiting.delete(button);
      if (contents(button.form) === seen) button.click();
      else {
        waiting.clear(); // Or Stop would go without the draw before it.
        sayTooLate();
      }
    }
  });
  // A page whose loading is stopped never gets that far.
  document.addEventListener("readystatechange", () => {
    if (isOver || document.readyState !== "complete") return;
    stopWaiting();
    sayUnloaded();
    addEventListener("submit", () => waiting.clear());
  });
  // For the next page's `isAgain` and `takeLeftWaiting`.
  addEventListener("pagehide", () => {
    if (document.querySelector("[data-unasked]")) last = [0, 0, innerWidth + innerHeight];
    sessionStorage.setItem("last tap", JSON.stringify(last));
    if (waiting.size || chosen.size)
      sessionStorage.setItem(`left waiting ${document.body.dataset.arrived}`, "{}");
  });
  addEventListener(
    "error",
    ({ target }) => {
      if (!target.matches?.("script")) return;
      // Left alone, htmx would do each act and show nothing. A plain post loads the page again.
      if (target.matches("[data-vital]")) document.body.setAttribute("hx-disable", "");
      sayUnloaded();
    },
    true,
  );
}
