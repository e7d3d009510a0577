// A message as elements. They hold no listeners, so that a redraw can change them in place.

import { el } from "./dom.js";
import { customEmoji, inline, markdown, plain } from "./markdown.js";
import { local, say, setting, timeText } from "./setting.js";

export const PRIVATE = 1 << 6;
const THINKING = 1 << 7, COMPONENTS_V2 = 1 << 15;
const BUTTON_STYLES = [null, "blue", "grey", "green", "red", "grey", "blue"];

export const emojiOf = (emoji) =>
  emoji && el("span.icon", {}, emoji.id ? customEmoji(emoji.name, emoji.id) : el("span.glyph", {}, emoji.name));

export const mascot = () => el("span.avatar.mascot", { "aria-hidden": "true" }, inline(setting.mascot));

export function avatar(name) {
  const disc = el("span.avatar", { "aria-hidden": "true" }, [...name][0]);
  disc.style.background = `hsl(${([...name].reduce((sum, each) => sum + each.codePointAt(0), 0) * 61) % 360} 52% 44%)`;
  return disc;
}

const text = (content) => content && el("div.text", {}, markdown(content));

const picture = ({ url }, description) =>
  el("button.picture", { type: "button" }, el("img", { src: local(url), alt: description ?? "" }));

function framed(colour, children) {
  const frame = el("section.frame", {}, children);
  if (colour != null) frame.style.borderLeftColor = `#${colour.toString(16).padStart(6, "0")}`;
  return frame;
}

function file({ url, filename, size }) {
  const kilobytes = new Intl.NumberFormat(setting.locale, { style: "unit", unit: "kilobyte" });
  return el("a.file", { href: local(url), download: filename },
    el("b", { "aria-hidden": "true" }, filename.split(".").pop()),
    el("span", {}, filename, el("small", {}, kilobytes.format(Math.ceil(size / 1024)))));
}

function button({ style, label, emoji, url, custom_id, disabled }) {
  const face = [emojiOf(emoji), label && el("span", {}, plain(label))], look = `button.${BUTTON_STYLES[style]}`;
  if (url) return el(`a.${look}`, { href: url, target: "_blank", rel: "noreferrer" }, face, el("span", {}, "↗"));
  return el(`button.${look}`, { type: "button", "data-control": custom_id, disabled }, face);
}

/** It shows only what the bot marks as chosen, so it never keeps a pick of its own. */
function menu({ custom_id, placeholder, options = [], disabled }) {
  const name = placeholder || say("choose"), chosen = options.filter((each) => each.default);
  const face = chosen.map((each, place) => [place > 0 && ", ", emojiOf(each.emoji), plain(each.label)]);
  const attributes = { type: "button", role: "combobox", "aria-label": name, "data-control": custom_id, disabled };
  return el(chosen.length ? "button.menu.chosen" : "button.menu", attributes,
    el("span", {}, chosen.length ? face : plain(name)));
}

function component(item, message) {
  const inside = () => item.components.map((each) => component(each, message));
  switch (item.type) {
    case 1: return el("div.row", {}, inside());
    case 2: return button(item);
    case 3: case 5: case 6: case 7: case 8: return menu(item);
    case 9: return el("div.beside", {}, el("div", {}, inside()), component(item.accessory, message));
    case 10: return text(item.content);
    case 11: return picture(item.media, item.description);
    case 12: return el("div.gallery", {}, item.items.map((each) => picture(each.media, each.description)));
    case 13: return file(message.attachments.find((each) => each.url === item.file.url));
    case 14: return el(item.divider === false ? "hr.blank" : "hr");
    case 17: return framed(item.accent_color, inside());
    default: throw new Error(`The page cannot draw a component of type ${item.type}.`);
  }
}

function embed({ color, author, title, description, fields = [], thumbnail, image, footer }) {
  const parts = [author && `**${author.name}**`, title && `### ${title}`, description];
  const words = [...parts, ...fields.map(({ name, value }) => `**${name}**\n${value}`)].filter(Boolean).join("\n\n");
  return framed(color, [
    el("div.beside", {}, text(words), thumbnail && picture(thumbnail)),
    image && el("div.gallery", {}, picture(image)),
    footer && text(`-# ${footer.text}`),
  ]);
}

function body(message) {
  if (message.flags & THINKING) return el("p.thinking", {}, say("thinking", { name: message.author.username }));
  const loose = message.flags & COMPONENTS_V2 ? [] : message.attachments;
  return [
    text(message.content),
    loose.map((each) =>
      each.content_type.startsWith("image/") ? el("div.gallery", {}, picture(each, each.description)) : file(each)),
    message.embeds.map(embed),
    message.components.map((each) => component(each, message)),
  ];
}

export function drawMessage(message) {
  const { author, interaction_metadata: cause } = message;
  const command = cause?.name && (cause.command_type === 1 ? `/${cause.name}` : cause.name);
  const calls = message.mentions.some((each) => each.id === setting.viewer);
  return el(calls ? "article.message.calls" : "article.message", { "data-id": message.id },
    command && el("div.note", {}, say("used", { name: cause.user.username }), " ", el("b", {}, command)),
    el("header", {},
      author.bot ? mascot() : avatar(author.username),
      el("b", {}, author.username),
      author.bot && el("span.badge", {}, "APP"),
      el("span.sent", {}, timeText(Date.parse(message.timestamp), "t"))),
    message.flags & PRIVATE &&
      el("div.note", {}, say("private"), el("button.dismiss", { type: "button" }, say("dismiss"))),
    el("div.body", {}, body(message)));
}

/** The button or menu with this id, at any depth. */
export function controlIn(item, id) {
  if (item.custom_id === id) return item;
  return [...(item.components ?? []), item.accessory].map((each) => each && controlIn(each, id)).find(Boolean);
}
