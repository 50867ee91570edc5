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
