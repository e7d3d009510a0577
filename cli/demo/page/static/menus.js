// An open menu. It is no part of its message, so a redraw leaves it alone.

import { el, openDialog } from "./dom.js";
import { plain } from "./markdown.js";
import { emojiOf } from "./message.js";
import { say, setting } from "./setting.js";

const entities = (names, sign) => Object.entries(names).map(([entity, name]) => ({ label: sign + name, value: { entity } }));

export const members = () => entities(setting.members, "");
export const roles = () => entities(setting.roles, "@");
export const channels = () => entities(setting.channels, "#");

const TEXT_CHANNEL = 0;

/** What a menu offers: its own options, or the server's members, roles or channels. */
export function optionsOf({ type, options, channel_types: kinds }) {
  if (type === 8) return !kinds?.length || kinds.includes(TEXT_CHANNEL) ? channels() : [];
  return options ?? [...(type === 6 ? [] : members()), ...(type === 5 ? [] : roles())];
}

export function optionButton({ label, description, emoji }, attributes) {
  return el("button.option", { type: "button", role: "option", ...attributes },
    emojiOf(emoji), el("span", {}, plain(label), description && el("small", {}, plain(description))));
}

/** Arrow keys move through the options of `list`. */
export function walkOptions(event, list) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], all = [...list.querySelectorAll(".option")];
  if (!step || !all.length) return;
  event.preventDefault();
  const place = all.indexOf(document.activeElement);
  all.at(place < 0 ? Math.min(step, 0) : (place + step) % all.length).focus();
}

/** Gives the values that were picked, or null if it is closed without a pick. */
export function openMenu(anchor, title, options, { fewest = 1, most = 1 } = {}) {
  const several = most > 1, picked = new Set(several ? options.filter((each) => each.default) : []);
  const rows = options.map((option) => optionButton(option, { click: () => toggle(option) }));
  const done = several && el("button.button.blue", { type: "button", click: () => dialog.close("picked") });
  const list = el("div.options", { role: "listbox", "aria-multiselectable": String(several) }, rows);
  const dialog = openDialog("sheet.choices", title,
    el("div.panel", { keydown: (event) => walkOptions(event, list) },
      el("h2", {}, plain(title)), rows.length ? list : el("p.hint", {}, say("nothing")), done));

  function mark() {
    options.forEach((option, place) => {
      rows[place].ariaSelected = several ? picked.has(option) : Boolean(option.default);
      rows[place].disabled = several && picked.size >= most && !picked.has(option);
    });
    if (done) done.textContent = say("done", { picked: picked.size, most });
    if (done) done.disabled = picked.size < fewest;
  }

  function toggle(option) {
    if (!picked.delete(option)) picked.add(option);
    if (several) mark();
    else dialog.close("picked");
  }

  mark();
  const { left, bottom, top } = anchor.getBoundingClientRect(), height = dialog.offsetHeight;
  dialog.style.setProperty("--left", `${left}px`);
  dialog.style.setProperty("--top", `${bottom + height + 12 < innerHeight ? bottom + 4 : Math.max(8, top - height - 4)}px`);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? [...picked].map((each) => each.value) : null)));
}
