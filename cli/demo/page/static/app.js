// Starts the page, draws what is around the chat, and acts on taps.

import * as chat from "./chat.js";
import { mentionCommand, resetComposer } from "./composer.js";
import { el, openDialog } from "./dom.js";
import { act } from "./forms.js";
import { connect, notify } from "./link.js";
import { openMenu, optionsOf } from "./menus.js";
import { avatar, controlIn, mascot } from "./message.js";
import { adopt, say, setClock, setting } from "./setting.js";

const [server, place, players, unread, icon] =
  ["server", "place", "players", "unread", "icon"].map((id) => document.getElementById(id));

/** The viewer and the channel are in the address, so a reload keeps them and two windows can differ. */
function look(changes = {}) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  place.ariaExpanded = false;
  chat.clear();
  connect(query, async ({ opening, news }) => {
    if (opening) return drawSurroundings(opening);
    setClock(news.now);
    return chat.update(news);
  });
}

function drawSurroundings(opening) {
  adopt(opening);
  const face = mascot();
  document.title = say("title");
  icon.href = face.querySelector("img")?.src ?? icon.href;
  place.textContent = setting.channels[setting.channel];
  unread.textContent = say("unread");
  players.ariaLabel = say("playing_as");
  players.replaceChildren(el("span", { "aria-hidden": "true" }, say("playing_as")), ...setting.players.map(({ id, name, language }) =>
    el("button", { type: "button", title: language, "aria-pressed": String(id === setting.viewer), click: () => look({ viewer: name }) },
      avatar(name), name)));
  server.replaceChildren(
    el("h1", {}, face, say("title")),
    el("h2", {}, say("channels")),
    ...Object.entries(setting.channels).map(([id, name]) =>
      el("button.channel", { type: "button", "aria-current": String(id === setting.channel), click: () => look({ channel: name }) }, name)),
    el("h2", {}, say("members")),
    ...Object.entries(setting.members).map(([id, name]) => el("button", { type: "button", "data-member": id }, avatar(name), name)));
  resetComposer();
  notify("");
}

async function press(element) {
  const message = chat.messageOf(element), control = controlIn(message, element.dataset.control);
  const limits = { fewest: control.min_values ?? 1, most: control.max_values ?? 1 };
  chat.attend(element);
  const picked = element.matches(".menu") ? await openMenu(element, element.ariaLabel, optionsOf(control), limits) : [];
  if (!picked) return;
  const pulse = element.animate({ opacity: [1, 0.55] }, { duration: 400, delay: 150, direction: "alternate", iterations: Infinity });
  await act({ do: "press", message: message.id, control: control.custom_id, picked });
  pulse.cancel();
}

async function offerMemberCommands(element) {
  const { member } = element.dataset;
  const picked = await openMenu(element, setting.members[member] ?? say("unknown"), setting.memberCommands);
  if (!picked) return;
  place.ariaExpanded = false;
  await act({ do: "on_member", command: picked[0], member });
}

function enlarge(element) {
  const { src, alt } = element.querySelector("img");
  const dialog = openDialog("enlarged", alt,
    el("img", { src, alt, click: () => dialog.close() }),
    el("a.button.grey", { href: src, download: "" }, say("save")));
}

const TAPS = {
  "[data-control]": press,
  "[data-command]": (element) => mentionCommand(element.dataset.command),
  "[data-member]": offerMemberCommands,
  ".picture": enlarge,
  ".dismiss": chat.dismiss,
  "#place": () => (place.ariaExpanded = place.ariaExpanded !== "true"),
};

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#server, #place, dialog")) place.ariaExpanded = false;
  for (const [selector, handle] of Object.entries(TAPS)) {
    const element = target.closest(selector);
    if (element) handle(element);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("span[role=button]")) return;
  event.preventDefault();
  event.target.click();
});

look();
