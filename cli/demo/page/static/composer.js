// The box at the bottom, which finds a slash command.

import { el, folded } from "./dom.js";
import { runCommand } from "./forms.js";
import { optionButton, walkOptions } from "./menus.js";
import { say, setting } from "./setting.js";

const [composer, input, slash, list] = ["composer", "typed", "slash", "commands"].map((id) => document.getElementById(id));

/** Best first: by name, and then by description. */
function matches() {
  const wanted = folded(input.value).replace(/^\s*\//, "").trim().replace(/\s+/g, " ");
  const rank = ({ name, label, description }) => {
    const names = [name, folded(label)];
    return [
      names.includes(wanted),
      names.some((each) => each.startsWith(wanted) || wanted.startsWith(`${each} `)),
      names.some((each) => each.includes(wanted)),
      folded(description).includes(wanted),
    ].indexOf(true);
  };
  return setting.commands.filter((each) => rank(each) >= 0).sort((a, b) => rank(a) - rank(b));
}

function run(command) {
  input.value = "";
  input.blur(); // or a phone's keyboard would cover the answer
  close();
  runCommand(command);
}

function open() {
  const rows = matches().map((each) =>
    optionButton({ label: `/${each.label}`, description: each.description }, { click: () => run(each) }));
  list.replaceChildren(...(rows.length ? rows : [el("p.hint", {}, say("no_command"))]));
  list.classList.toggle("typed", input.value.replace("/", "").trim() !== "");
  [list.hidden, input.ariaExpanded, list.scrollTop] = [false, true, 0];
}

function close() {
  [list.hidden, input.ariaExpanded] = [true, false];
}

export function resetComposer() {
  input.value = "";
  input.placeholder = input.ariaLabel = say("type");
  slash.ariaLabel = list.ariaLabel = say("commands");
  close();
}

/** A mention of a group of commands lists them. */
export function mentionCommand(name) {
  const command = setting.commands.find((each) => each.name === name);
  if (command) return run(command);
  input.value = `/${name}`;
  return open();
}

for (const event of ["input", "click"]) input.addEventListener(event, open);
slash.addEventListener("click", () => (list.hidden ? open() : close()));
composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!list.hidden && list.classList.contains("typed") && matches().length) run(matches()[0]);
  else open();
});
addEventListener("pointerdown", ({ target }) => target.closest("footer") || close());
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog") || event.ctrlKey || event.metaKey) return;
  if (event.key === "/") input.focus();
  if (event.key === "Escape") close();
  if (!list.hidden) walkOptions(event, list);
});
