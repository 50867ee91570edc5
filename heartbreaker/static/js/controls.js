// Small behaviours that markup asks for by a data attribute.
import { close } from "./dialogs.js";
import { say } from "./toasts.js";

const CLICKS = {
  // Newer browsers do this by themselves, scripts or no.
  "[command=show-modal]": (button) =>
    document.getElementById(button.getAttribute("commandfor")).showModal(),
  "[data-close]": (button) => close(button.closest("dialog")),
  "[data-print]": () => print(),
  "[data-back]": () => history.back(),
  "[data-copy]": copy,
};

// The clipboard API is missing over plain HTTP, where copying a selection still works.
function copy(button) {
  const source = document.getElementById(button.dataset.copy) ?? button.previousElementSibling;
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  if (document.execCommand("copy")) say("Copied.", "success");
  else say("It is selected: copy it with your keyboard or menu.", "info");
}

// iOS 15 has no requestSubmit. Every such form is posted by htmx, which needs only the event.
export const submit = (form) => htmx.trigger(form, "submit");

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const control = target.closest(selector);
    if (control) handle(control);
  }
});

document.addEventListener("keydown", (press) => {
  const menu = press.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  press.preventDefault(); // Or it would close the menu's dialog too.
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-submit-on-change]")) submit(target.form);
});

// Over a number that has the focus, the wheel would change it instead of scrolling.
addEventListener("wheel", ({ target }) => target.type === "number" && target.blur());

// For an act that leaves no mark on this screen.
document.addEventListener("act:done", ({ detail: { form } }) => {
  if (form.dataset.done) say(form.dataset.done, "success");
});
