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
  const waiting = new Map();
  const chosen = new Set();
  const choose = ({ target }) =>
    target.closest("[data-submit-on-change]") && chosen.add(target.form);
  const contents = (form) => String(new URLSearchParams(new FormData(form)));
  const wait = (click) => {
    const button = click.target.closest("button");
    if (button?.type !== "submit" || !button.form?.matches("[hx-post]")) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    button.classList.add("tapped");
    waiting.set(button, contents(button.form));
  };

  addEventListener("click", wait, true);
  addEventListener("change", choose);
  // The window hears this after the document, where htmx and the modules finish setting up.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", wait, true);
    removeEventListener("change", choose);
    for (const form of chosen) htmx.trigger(form, "submit");
    for (const [button, seen] of waiting) {
      button.classList.remove("tapped");
      if (contents(button.form) === seen) button.click();
      else document.dispatchEvent(new Event("tap:late"));
    }
  });
}

// Left alone, htmx would do each act and show nothing. A plain post loads the page again.
addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches?.("script[data-vital]")) return;
    document.body.setAttribute("hx-disable", "");
    document.getElementById("unloaded").hidden = false;
  },
  true,
);
