// The connection to the game, for one viewer in one channel.

import { say } from "./setting.js";

const NOTICE_MS = 6000;
const waiting = new Map();
let socket, asked = 0, noticeTimer;

/** `receive` gets all that the game sends, in order, and an answer is given only once its news is on the screen. */
export function connect(query, receive) {
  socket?.close();
  const mine = (socket = new WebSocket(new URL(`live?${query}`, location.href.replace(/^http/, "ws"))));
  let queue = Promise.resolve();
  mine.onmessage = ({ data }) => {
    const { to, answer, ...sent } = JSON.parse(data);
    queue = queue.then(() => mine === socket && receive(sent)).catch(reportError).then(() => settle(to, answer));
  };
  mine.onclose = () => {
    for (const [number, each] of waiting) if (each.socket === mine) settle(number, { refusal: "dropped" });
    if (mine === socket) notify(say("ended"), { lasting: true });
  };
}

function settle(number, answer) {
  waiting.get(number)?.resolve(answer);
  waiting.delete(number);
  document.body.ariaBusy = waiting.size > 0;
}

export function ask(request) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ refusal: "dropped" });
  document.body.ariaBusy = true;
  socket.send(JSON.stringify({ ...request, number: ++asked }));
  return new Promise((resolve) => waiting.set(asked, { resolve, socket }));
}

export function notify(text, { lasting = false } = {}) {
  const notice = Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

/** Why an answer is no answer, if it is none. */
export const refusalIn = ({ refusal, cause }) =>
  refusal && say(refusal === "dropped" && socket.readyState > WebSocket.OPEN ? "ended" : refusal, { cause });
