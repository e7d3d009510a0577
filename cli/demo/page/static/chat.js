// The list of messages: keeps it up to date, and keeps the right one in sight.

import { loadPictures, morph } from "./dom.js";
import { drawMessage, PRIVATE } from "./message.js";
import { setting, timeText } from "./setting.js";

const LONGEST_HOLD_MS = 3000, CLICK_MS = 100, ATTENTION_MS = 10000, MARGIN = 12;
const [chat, list, unread] = ["chat", "messages", "unread"].map((id) => document.getElementById(id));
const shown = new Map(), dismissed = new Set();
let followed = null, attendedAt = -Infinity, held = null, release = () => {}, epoch = 0;

export const messageOf = (element) => shown.get(element.closest(".message").dataset.id).message;

export function clear() {
  epoch++;
  shown.clear();
  list.replaceChildren();
  list.ariaBusy = true;
  [followed, attendedAt, unread.hidden] = [null, -Infinity, true];
}

export function dismiss(element) {
  const { id } = messageOf(element);
  dismissed.add(id);
  shown.get(id).element.remove();
  shown.delete(id);
}

/** While the viewer is busy with a message, other members' news does not move it. */
export function attend(element) {
  [followed, attendedAt] = [element.closest(".message"), performance.now()];
}

export async function update({ order, changed }) {
  const began = epoch;
  const drawn = changed.map((message) => ({ message, element: drawMessage(message) }));
  await Promise.all(drawn.map(({ element }) => loadPictures(element)));
  while (held) await held;
  if (began !== epoch) return;
  const opening = list.ariaBusy === "true", wasAtEnd = atEnd(), arrived = [];
  for (const [id, { element }] of shown) {
    if (order.includes(id)) continue;
    element.remove();
    shown.delete(id);
  }
  for (const fresh of drawn.filter(({ message }) => !dismissed.has(message.id))) {
    const old = shown.get(fresh.message.id);
    if (old) {
      morph(old.element, fresh.element);
      old.message = fresh.message;
      if (old.element === followed && isOwn(old.message)) attend(followed);
    } else {
      const later = order.slice(order.indexOf(fresh.message.id)).find((id) => shown.has(id));
      list.insertBefore(fresh.element, shown.get(later)?.element ?? null);
      shown.set(fresh.message.id, fresh);
      if (!later) arrived.push(fresh);
    }
  }
  list.ariaBusy = false;
  if (!arrived.length) return;
  const own = arrived.findLast(({ message }) => (opening ? message.flags & PRIVATE && isPanel(message) : isOwn(message)));
  if (own) attend(own.element);
  else if (wasAtEnd && performance.now() - attendedAt > ATTENTION_MS) followed = arrived.at(-1).element;
  reveal();
  unread.hidden = atEnd() || followed === list.lastElementChild;
}

const isOwn = (message) => message.interaction_metadata?.user.id === setting.viewer;
const isPanel = (message) => shown.get(message.id)?.element.querySelector('[data-control^="move:"]');
const atEnd = () => chat.scrollHeight - chat.scrollTop - chat.clientHeight <= 2 * MARGIN;

/** Of a message that is too tall, the start is shown; of a battle's panel, the buttons. */
function reveal() {
  if (!followed?.isConnected || held) return;
  const tall = followed.offsetHeight + 2 * MARGIN > chat.clientHeight;
  followed.scrollIntoView({ block: !tall ? "nearest" : isPanel(messageOf(followed)) ? "end" : "start" });
}

const resized = new ResizeObserver(reveal);
for (const each of [chat, list]) resized.observe(each);
for (const event of ["wheel", "touchmove"]) chat.addEventListener(event, () => (followed = null), { passive: true });
chat.addEventListener("scroll", () => atEnd() && (unread.hidden = true));
unread.addEventListener("click", () => {
  [followed, attendedAt, unread.hidden] = [list.lastElementChild, -Infinity, true];
  reveal();
});

// Nothing changes under a finger, so a tap lands on what it was aimed at.
chat.addEventListener("pointerdown", ({ target }) => {
  if (target === chat) followed = null; // the scroll bar
  if (held || !target.closest("button:enabled, a, [role=button]")) return;
  const mine = (held = new Promise((resolve) => {
    release = () => {
      if (held === mine) held = null;
      resolve();
    };
    setTimeout(release, LONGEST_HOLD_MS);
  }));
});
for (const event of ["click", "pointercancel", "contextmenu"]) addEventListener(event, () => release());
addEventListener("pointerup", () => setTimeout(release, CLICK_MS));

setInterval(() => {
  for (const time of list.querySelectorAll('time[data-style="R"]')) {
    const text = timeText(Number(time.dataset.ms), "R");
    if (!held && time.textContent !== text) time.textContent = text;
  }
}, 1000);
