// Small helpers for the page. Text only ever enters it through textContent.

export const byId = (id) => document.getElementById(id);

export function create(tag, attributes = {}, text = "") {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

// setText leaves equal text alone, which a screen reader would announce again.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// sentence turns a message that was written for a command line into a sentence.
export function sentence(message) {
  message = message.replace("with --corners", "yourself");
  const text = /^r\dc\d/.test(message) ? message : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(text) ? text : text + ".";
}

export const plural = (n, one, many = one + "s") => `${n} ${n === 1 ? one : many}`;

// The clipboard API is closed to pages on plain HTTP, such as a phone's.
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const field = create("textarea", { class: "unseen", readonly: "" }, text);
    focused.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return copied;
  }
}

export function saveFile(blob, name) {
  const link = create("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  // Safari reads the blob only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
