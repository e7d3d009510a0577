// Building elements, and changing them in place.

/** Strings become text, never markup. Attributes and children that are null or false are left out. */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Makes `old` equal `fresh`, keeping the elements that it can: focus, hover and a playing GIF survive. */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (name === "style") old.style.cssText = fresh.style.cssText; // the page's policy forbids the attribute
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const had = [...old.childNodes], has = [...fresh.childNodes];
  has.forEach((child, place) => (had[place] ? morph(had[place], child) : old.append(child)));
  for (const extra of had.slice(has.length)) extra.remove();
}

const MOST_KEPT = 500;
const kept = new Map();

/** Loads the pictures in `element` before it is shown, so that none blinks or pushes a button aside. */
export function loadPictures(element) {
  return Promise.all([...element.querySelectorAll("img")].map(async (img) => {
    await img.decode().catch(() => {}); // a broken one shows its alt text
    kept.delete(img.src);
    kept.set(img.src, img); // while one element holds a picture, another shows it at once
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  }));
}

/** A dialog that closes on Escape or a tap outside, and then leaves the page. */
export function openDialog(kind, label, ...children) {
  const dialog = el(`dialog.${kind}`, { "aria-label": label, close: () => dialog.remove() }, children);
  let outside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (outside = target === dialog));
  dialog.addEventListener("click", ({ target }) => outside && target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For searching: no case and no accents. */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
