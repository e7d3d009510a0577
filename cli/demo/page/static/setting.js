// Who is looking, in which language, and what time it is in the game.

export const setting = { words: {} };
let clockOffset = 0;

export function adopt(fresh) {
  Object.assign(setting, fresh);
  document.documentElement.lang = setting.locale;
  setClock(fresh.now);
}

export function setClock(now) {
  clockOffset = now - performance.now();
}

export const say = (key, values = {}) => (setting.words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Our own address for one of Discord's. */
export const local = (url) => url.replace(`${setting.cdn}/`, "cdn/");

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
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

/** `style` is the letter of a `<t:…>` mark. */
export function timeText(ms, style) {
  if (style !== "R") return new Date(ms).toLocaleString(setting.locale, STYLES[style]);
  const seconds = Math.round((ms - clockOffset - performance.now()) / 1000);
  const unit = Object.keys(UNITS).find((each) => Math.abs(seconds) >= UNITS[each]) ?? "second";
  const count = Math.sign(seconds) * Math.round(Math.abs(seconds) / UNITS[unit]);
  return new Intl.RelativeTimeFormat(setting.locale, { numeric: count ? "always" : "auto" }).format(count, unit);
}
