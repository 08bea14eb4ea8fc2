// Discord's timestamps, in the reader's own language and time zone.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const relative = new Intl.RelativeTimeFormat();
const formats = {};

function words(date, style) {
  if (style !== "R") {
    return (formats[style] ??= new Intl.DateTimeFormat([], STYLES[style])).format(date);
  }
  const left = (date - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(left) >= size) ?? UNITS.at(-1);
  return relative.format(Math.round(left / size), unit);
}

export function writeTimes(times) {
  for (const time of times) {
    const text = words(new Date(time.dateTime), time.dataset.style);
    if (time.textContent !== text) time.textContent = text;
    time.ariaLive = "off"; // A screen reader would otherwise read out every second of a clock.
  }
}

setInterval(() => writeTimes(document.querySelectorAll("time[data-style=R]")), 1000);
