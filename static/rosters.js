// Quicker entry of lists. Every form works without this.
"use strict";
(() => {
  const box = document.getElementById("box");
  const editor = document.getElementById("editor");

  // Back will not show a page that answered a POST. This makes the browser ask for its address afresh.
  history.replaceState(history.state, "");

  if (box) {
    const picker = box.elements.file;
    const send = () => {
      if (!picker.files.length) return;
      if (picker.files[0].size <= Number(picker.dataset.most)) return box.requestSubmit();
      picker.value = "";
      const trouble = document.getElementById("trouble");
      trouble.textContent = "This file is over 5 MB, which no army list is. Export the list alone, or paste it as text.";
      trouble.hidden = false;
    };
    const take = (event, files) => {
      if (!files?.length) return;
      event.preventDefault();
      picker.files = files;
      send();
    };
    picker.addEventListener("change", send);
    // After Back, a file chosen earlier would otherwise win over a new paste.
    box.elements.text.addEventListener("input", () => (picker.value = ""));
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      box.classList.add("over");
    });
    for (const name of ["dragleave", "drop"]) document.addEventListener(name, () => box.classList.remove("over"));
    document.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
    // Copied spreadsheet cells come with a picture of themselves, which is not what was meant.
    document.addEventListener("paste", (event) => event.clipboardData.getData("text") || take(event, event.clipboardData.files));
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !(box || editor)) return;
    event.preventDefault();
    (box || editor).requestSubmit();
  });
  document.querySelector("[aria-invalid]")?.focus();
  if (!editor) return;

  const units = document.getElementById("units");
  const field = (row, name) => row.querySelector(`[name$="-${name}"]`);

  function addRow() {
    const keys = [...units.children].map((row) => parseInt(field(row, "name").name.slice(1)));
    const html = document.getElementById("spare").innerHTML;
    units.insertAdjacentHTML("beforeend", html.replaceAll("KEY", Math.max(-1, ...keys) + 1));
    return units.lastElementChild;
  }

  // As the server reads numbers: three digits after a mark are thousands.
  const number = (text) =>
    Number(text.replace(/ ?(½|1\/2)/, ".5").replace(/[.,'’\s](?=\d{3}(?!\d))/g, "").replace(",", ".")) || 0;

  function addUp() {
    let total = 0;
    for (const row of units.children) {
      const copies = editor.classList.contains("warband") ? number(field(row, "models").value) || 1 : 1;
      if (!field(row, "remove").checked) total += copies * number(field(row, "cost").value);
    }
    document.getElementById("total").value = total.toLocaleString("en", { maximumFractionDigits: 2 });
  }

  document.getElementById("more").addEventListener("click", (event) => {
    event.preventDefault();
    field(addRow(), "name").focus();
  });

  units.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    field(event.target.closest(".unit").nextElementSibling || addRow(), "name").focus();
  });

  // Naming a general or Leader relieves the last one.
  units.addEventListener("change", ({ target }) => {
    target.closest(".guessed")?.classList.remove("guessed");
    if (target.matches("[name$=-kind]") && target.value === "general")
      for (const kind of units.querySelectorAll("[name$=-kind]"))
        if (kind !== target && kind.value === "general") kind.value = "character";
    if (target.matches("[name$=-leader]:checked"))
      for (const leader of units.querySelectorAll("[name$=-leader]")) leader.checked = leader === target;
  });

  // A regiment's row names the champion who is about to join it.
  function showChampions() {
    for (const input of units.querySelectorAll("[name$=-champion]")) input.placeholder = "No champion";
    for (const joins of editor.querySelectorAll("[name$=-joins]")) {
      const input = editor.elements[`r${joins.value}-champion`];
      if (input) input.placeholder = editor.elements[joins.name.replace("joins", "name")].value;
    }
  }
  showChampions();
  editor.addEventListener("change", showChampions);

  units.addEventListener("input", addUp);
  editor.elements.player?.addEventListener("change", () => (editor.elements.new_player.value = ""));
  editor.elements.new_player?.addEventListener("input", () => {
    if (editor.elements.player) editor.elements.player.value = "";
  });
})();
