// Adds, removes and counts rows in the form for building, editing and correcting a sheet.
const CLICKS = { "[data-add]": addRow, "[data-remove]": removeRow, "[data-step]": step };

const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));
const addButton = (row) => row.parentElement.querySelector(":scope > [data-add]");

function addRow(button) {
  const template = button.previousElementSibling;
  const row = template.content.firstElementChild.cloneNode(true);
  template.before(row);
  row.querySelector("[name=row_name]").focus();
}

function removeRow(button) {
  const row = button.closest("[data-row]");
  const add = addButton(row);
  row.remove();
  add.focus();
  changed(add);
}

function step(button) {
  const field = button.parentElement.querySelector("input");
  field.stepUp(Number(button.dataset.step));
  changed(field);
}

document.addEventListener("click", ({ target }) => {
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const button = target.closest(selector);
    if (button) handle(button);
  }
});
