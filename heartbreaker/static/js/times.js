// Rewrites the server's UTC times in the reader's own zone and language.
const STYLES = {
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  datetime: { dateStyle: "medium", timeStyle: "short" },
};
const formats = {};

export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time[data-style]")) {
    const { style } = time.dataset;
    formats[style] ??= new Intl.DateTimeFormat(undefined, STYLES[style]);
    time.textContent = formats[style].format(new Date(time.dateTime));
  }
}

localiseTimes(document);
document.addEventListener("htmx:afterSwap", () => localiseTimes(document));
