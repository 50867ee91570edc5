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

// A form that no script sends waits for its answer as a page, though not for ever: that may be stopped.
{
  const LOADS_WITHIN = 15000;
  let loading;

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.method !== "post") return;
    const isSame = form === loading?.form && submitter === loading.submitter;
    if (isSame && Date.now() < loading.until) event.preventDefault();
    else loading = { form, submitter, until: Date.now() + LOADS_WITHIN };
  });
  for (const name of ["input", "pageshow"]) addEventListener(name, () => (loading = null));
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
