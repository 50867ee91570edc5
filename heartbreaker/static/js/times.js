// Rewrites the server's UTC times in the reader's own zone and language.
const STYLES = {
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  datetime: { dateStyle: "medium", timeStyle: "short" },
  recent: { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  day: {
    weekday: "long",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  },
};
const formats = {};

export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time[data-style]")) {
    const today = new Date(time.dateTime).toDateString() === new Date().toDateString();
    const style = time.dataset.style === "recent" && today ? "time" : time.dataset.style;
    formats[style] ??= new Intl.DateTimeFormat(undefined, STYLES[style]);
    time.textContent = formats[style].format(new Date(time.dateTime));
  }
}

localiseTimes(document);
document.addEventListener("htmx:afterSwap", () => localiseTimes(document));

// A download that holds dates is told which zone they are wanted in.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-zoned]");
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (link && zone && zone !== "Etc/Unknown") link.search = new URLSearchParams({ zone });
});

// A typed time is sent with the reader's offset on that date, which may not be today's.
document.addEventListener(
  "submit",
  ({ target }) => {
    const typed = target.matches("[data-local-time]") && target.elements.at.value;
    if (typed) target.elements.offset.value = -new Date(typed).getTimezoneOffset();
  },
  true,
);
