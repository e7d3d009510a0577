// Discord's markdown, as elements.

import { el } from "./dom.js";
import { say, setting, timeText } from "./setting.js";

export const customEmoji = (name, id) => el("img.emoji", { src: `cdn/emojis/${id}.png`, alt: `:${name}:` });

/** Text with no markup. Its emojis get the colour font, even those that the text font has too. */
export const plain = (text) =>
  text.split(/(\p{RGI_Emoji})/v).map((part, place) => (place % 2 ? el("span.glyph", {}, part) : part));

const link = (href, children) => el("a", { href, target: "_blank", rel: "noreferrer" }, children);
const wrap = (tag) => (text) => el(tag, {}, inline(text));
const mention = (sign, name) => el("span.mention", {}, sign + (name ?? say("unknown")));
const tappable = (attributes, text) => el("span.mention", { role: "button", tabindex: 0, ...attributes }, text);

function time(seconds, style = "f") {
  const ms = 1000 * seconds;
  return el("time", { "data-ms": ms, "data-style": style, title: timeText(ms, "F") }, timeText(ms, style));
}

const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (sign) => sign],
  [/(`{1,2})([^]+?)\1(?!`)/y, (_, code) => el("code", {}, plain(code))],
  [/<a?:(\w+):(\d+)>/y, customEmoji],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, time],
  [/<\/([^:<>\n]+):\d+>/y, (name) => tappable({ "data-command": name }, `/${name}`)],
  [/<@!?(\d+)>/y, (id) => tappable({ "data-member": id }, `@${setting.members[id] ?? say("unknown")}`)],
  [/<@&(\d+)>/y, (id) => mention("@", setting.roles[id])],
  [/<#(\d+)>/y, (id) => mention("#", setting.channels[id])],
  [/\[((?:\\.|[^\]\\\n])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (text, href) => link(href, inline(text))],
  [/<(https?:\/\/[^\s>]+)>/y, (href) => link(href, href)],
  [/(https?:\/\/[^\s<\u200b]*[^\s<\u200b.,:;"')\]])/y, (href) => link(href, href)],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?!\s)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/(?<!\w)_((?:\\[^]|[^\\_])+?)_(?!\w)/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (text) => el("span.spoiler", { tabindex: 0 }, inline(text))],
];

function markAt(text, place) {
  if (!"\\`<[h*_~|".includes(text[place])) return null;
  for (const [pattern, build] of INLINE) {
    pattern.lastIndex = place;
    const found = pattern.exec(text);
    if (found) return { length: found[0].length, node: build(...found.slice(1)) };
  }
  return null;
}

export function inline(text) {
  const nodes = [];
  let from = 0;
  for (let place = 0; place < text.length; ) {
    const mark = markAt(text, place);
    if (mark) nodes.push(plain(text.slice(from, place)), mark.node);
    place += mark ? mark.length : 1;
    if (mark) from = place;
  }
  return [...nodes, plain(text.slice(from))];
}

const unmarked = (lines, mark) => lines.trimEnd().split("\n").map((line) => line.replace(mark, ""));

function paragraph(text) {
  const runs = text.trimEnd().split(/^-# +(.*)\n?/m);
  return el("p", {}, runs.map((run, place) => (place % 2 ? el("small", {}, inline(run)) : inline(run))));
}

const BLOCKS = [
  [/\s*\n/y, () => null],
  [/```(?:\w*\n)?([^]*?)\n?```/y, (code) => el("pre", {}, plain(code))],
  [/(#{1,3}) +(.+)/y, (marks, text) => el(`h${marks.length}`, {}, inline(text))],
  [/>>> ([^]*)/y, (text) => el("blockquote", {}, markdown(text))],
  [/((?:> .*\n?)+)/y, (lines) => el("blockquote", {}, markdown(unmarked(lines, "> ").join("\n")))],
  [/((?: *[-*] .*\n?)+)/y, (lines) => el("ul", {}, unmarked(lines, /^ *[-*] /).map(wrap("li")))],
  [/(?=(\d+))((?:\d+\. .*\n?)+)/y, (start, lines) => el("ol", { start }, unmarked(lines, /^\d+\. /).map(wrap("li")))],
  [/([^\n]+(?:\n(?!```|#{1,3} |>(?:>>)? | *[-*] |1\. )[^\n]+)*)/y, paragraph],
];

export function markdown(text) {
  const blocks = [];
  for (let place = 0; place < text.length; ) {
    for (const [pattern, build] of BLOCKS) {
      pattern.lastIndex = place;
      const found = pattern.exec(text);
      if (!found) continue;
      blocks.push(build(...found.slice(1)));
      place += found[0].length;
      break;
    }
  }
  return blocks;
}
