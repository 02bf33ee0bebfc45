// The new-game form previews on each change, and its shortcuts fill parts of it in.
"use strict";
(() => {
  const form = $("new-game");
  if (!form) return;
  let pressing = false;

  // A preview leaves the menus of rosters alone, so it cannot take this off.
  form.addEventListener("change", ({ target }) => target.removeAttribute("aria-invalid"));

  // A preview must not cut a button's own request short.
  form.addEventListener("htmx:confirm", (event) => {
    if (pressing && event.detail.triggeringEvent?.type !== "submit") event.preventDefault();
  });
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    // Where buttons take no focus, as in Safari, htmx would send the last one pressed again.
    if (detail.triggeringEvent?.type !== "submit") form.querySelectorAll("button[name]").forEach(({ name }) => detail.formData.delete(name));
  });
  form.addEventListener("htmx:beforeSend", ({ detail }) => (pressing = detail.requestConfig.triggeringEvent?.type === "submit"));
  form.addEventListener("htmx:afterRequest", () => (pressing = false));

  // Morphing leaves what was typed alone, so the fields that a shortcut filled in are set here.
  form.addEventListener("morphed", () => {
    document.body.className = form.dataset.accent;
    const filled = form.dataset.filled.split(" ");
    for (const box of [...form.elements].filter(({ name }) => name && filled.includes(name))) {
      if (box.options) for (const option of box.options) option.selected = option.defaultSelected;
      else if (["radio", "checkbox"].includes(box.type)) box.checked = box.defaultChecked;
      else box.value = box.defaultValue;
    }
  });

  // The back button brings the choices back, but not the parts of the page that follow from them.
  addEventListener("pageshow", () => {
    if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") setTimeout(htmx.trigger, 0, form, "change");
  });
})();
