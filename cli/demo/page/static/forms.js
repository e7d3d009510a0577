// Forms: the bot's own, and the options of a slash command.

import { el, openDialog } from "./dom.js";
import { ask, notify, refusalIn } from "./link.js";
import { plain } from "./markdown.js";
import { channels, members, optionButton, optionsOf, roles, walkOptions } from "./menus.js";
import { say } from "./setting.js";

const LARGEST_FILE_MIB = 10, TYPING_PAUSE_MS = 120;

// A field is { control, read }, and perhaps something `below`. `read` gives undefined while it is empty.

function typed(attributes, tag = "input", value = "") {
  const control = Object.assign(el(tag, { autocomplete: "off", ...attributes }), { value });
  const read = () => (control.value === "" ? undefined : control.type === "number" ? control.valueAsNumber : control.value);
  return { control, read };
}

function chosen(options, required) {
  const named = ({ emoji, label }) => (emoji && !emoji.id ? `${emoji.name} ${label}` : label);
  const control = el("select", { required },
    el("option", { value: "" }, say(required ? "choose" : "none")),
    options.map((each, place) => el("option", { value: place, selected: each.default }, named(each))));
  const below = el("small.hint"), explain = () => (below.textContent = options[control.value]?.description ?? "");
  control.addEventListener("change", explain);
  explain();
  return { control, below, read: () => options[control.value]?.value };
}

function uploaded(required) {
  const control = el("input", { type: "file", required }), name = el("span", {}, say("choose_file"));
  control.addEventListener("change", () => {
    const [file] = control.files, large = file?.size > LARGEST_FILE_MIB * 2 ** 20;
    name.textContent = file?.name ?? say("choose_file");
    control.setCustomValidity(large ? say("large_file", { most: LARGEST_FILE_MIB }) : "");
  });
  const read = () => control.files[0] && new Promise((resolve, reject) => {
    const reader = new FileReader(), [file] = control.files;
    reader.onload = () => resolve({ file: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(say("unreadable_file")));
    reader.readAsDataURL(file);
  });
  return { control: el("span.upload", {}, control, name), read };
}

/** The bot suggests values as the member types. What is typed and not picked is sent as it is. */
function suggested(attributes, suggest, numeric) {
  const control = el("input", { role: "combobox", autocomplete: "off", autocapitalize: "none", ...attributes });
  const below = el("div.options.suggestions", { role: "listbox", keydown: (event) => walkOptions(event, below) });
  let picked = null, latest = 0, timer;

  function pick(choice) {
    [picked, control.value] = [choice, choice.name];
    clearTimeout(timer);
    latest++;
    below.replaceChildren();
    const next = [...control.form.elements].slice([...control.form.elements].indexOf(control) + 1);
    next.find((each) => each.required || each.type === "submit").focus();
  }

  async function refresh() {
    const mine = ++latest, { choices = [] } = await suggest(picked ? "" : control.value);
    if (mine !== latest) return;
    for (const other of control.form.querySelectorAll(".suggestions")) other.replaceChildren();
    below.append(...choices.map((each) => optionButton({ label: each.name }, { click: () => pick(each) })));
  }

  control.addEventListener("focus", refresh);
  control.addEventListener("keydown", (event) => walkOptions(event, below));
  control.addEventListener("input", () => {
    picked = null;
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  const asTyped = () => (numeric && /^-?\d+(\.\d+)?$/.test(control.value) ? Number(control.value) : control.value);
  return { control, below, read: () => picked?.value ?? (control.value === "" ? undefined : asTyped()) };
}

async function valuesOf(fields) {
  const read = await Promise.all(fields.map(async (each) => [each.name, await each.read()]));
  return Object.fromEntries(read.filter(([, value]) => value !== undefined));
}

/** It stays open, with all that was entered, until the bot has answered. */
function openForm(title, about, fields, request) {
  const fault = el("p.fault", { role: "alert" });
  const send = el("button.button.blue", { type: "submit" }, say("send"));
  const questions = fields.map(({ label, hint, required, control, below }) =>
    el("div.question", {},
      el("label", {},
        el("b", {}, plain(label)), !required && el("i", {}, ` ${say("optional")}`),
        hint && el("small.hint", {}, plain(hint)), control),
      below));

  async function submit(event) {
    event.preventDefault();
    send.disabled = true;
    try {
      const answer = await ask({ ...request, values: await valuesOf(fields) });
      fault.textContent = refusalIn(answer) ?? "";
      if (answer.refusal) return;
      dialog.close();
      if (answer.form) openBotForm(answer.form);
    } catch (error) {
      fault.textContent = error.message;
    } finally {
      send.disabled = false;
    }
  }

  const dialog = openDialog("sheet", title,
    el("form.panel", { submit },
      el("h2", {}, plain(title)), about && el("p.hint", {}, about), el("div.questions", {}, questions), fault,
      el("div.actions", {},
        el("button.button.grey", { type: "button", click: () => dialog.close() }, say("cancel")), send)));
  (dialog.querySelector(":required") ?? (request.command ? send : dialog.querySelector("input, select, textarea"))).focus();
}

function botField({ label, description, component }) {
  const { type, custom_id: name, required = true, style, value, placeholder } = component;
  const limits = { required, placeholder, minlength: component.min_length, maxlength: component.max_length };
  const question = { name, label, hint: description, required };
  if (type === 4) return { ...question, ...typed(limits, style === 2 ? "textarea" : "input", value ?? "") };
  const field = type === 19 ? uploaded(required) : chosen(optionsOf(component), required);
  return { ...question, ...field, read: async () => [await field.read()].filter((each) => each !== undefined) };
}

const openBotForm = (form) => openForm(form.title, "", form.components.map(botField), { do: "submit" });

/** Asks, and shows the refusal or the form that comes back. A message that comes back needs no help. */
export async function act(request) {
  const answer = await ask(request);
  if (answer.refusal) notify(refusalIn(answer));
  if (answer.form) openBotForm(answer.form);
}

function optionField(option, suggest) {
  const { type, required, choices } = option, numeric = type === 4 || type === 10;
  const lengths = { required, minlength: option.min_length, maxlength: option.max_length };
  if (option.autocomplete) return suggested(lengths, suggest, numeric);
  if (choices.length) return chosen(choices, required);
  switch (type) {
    case 3: return typed(lengths);
    case 5: return chosen([{ label: say("yes"), value: true }, { label: say("no"), value: false }], required);
    case 6: return chosen(members(), required);
    case 7: return chosen(channels(), required);
    case 8: return chosen(roles(), required);
    case 9: return chosen([...members(), ...roles()], required);
    case 11: return uploaded(required);
    default: return typed({ type: "number", required, min: option.min_value, max: option.max_value, step: type === 4 ? 1 : "any" });
  }
}

/** A command with no options runs at once. */
export function runCommand({ name: command, label, description, options }) {
  if (!options.length) return act({ do: "slash", command, values: {} });
  const fields = options.map((option) => {
    const others = () => valuesOf(fields.filter((each) => each.name !== option.name && each.type !== 11));
    const suggest = async (text) => ask({ do: "suggest", command, option: option.name, typed: text, values: await others() });
    return { ...option, hint: option.description, ...optionField(option, suggest) };
  });
  return openForm(`/${label}`, description, fields, { do: "slash", command });
}
