// Draws one message for the camera, and measures it.

import { loadPictures } from "./dom.js";
import { drawMessage } from "./message.js";
import { adopt } from "./setting.js";

export async function draw(message, setting) {
  adopt(setting);
  const drawn = drawMessage(message);
  await loadPictures(drawn);
  document.querySelector("article").replaceWith(drawn);
  drawn.getBoundingClientRect(); // layout is what asks for a font
  await document.fonts.ready;
  const frame = drawn.getBoundingClientRect();
  const box = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x - frame.x, y - frame.y, width, height].map(Math.round);
  };
  return {
    clip: { x: frame.x, y: frame.y, width: frame.width, height: Math.round(frame.height) },
    rows: [...drawn.querySelectorAll(".row")].map((row) => [...row.querySelectorAll(".button")].map(box)),
  };
}
