// Keeps "Waiting on you" in the tab's title for just as long as the page says that something is.
const CALL = "Waiting on you · ";

function retitle() {
  const plain = document.title.startsWith(CALL)
    ? document.title.slice(CALL.length)
    : document.title;
  const title = document.querySelector("[data-waiting]") ? CALL + plain : plain;
  if (title !== document.title) document.title = title;
}

for (const name of ["page:morphed", "htmx:afterSettle"]) document.addEventListener(name, retitle);
