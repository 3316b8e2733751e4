"use strict";

// The page is complete without this script, which adds the filters and the buttons.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const filters = document.querySelector("#filters");
const items = all("[data-releases]").map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  releases: element.dataset.releases.split(" "),
}));

function applyFilters() {
  const { search, release, noise } = filters.elements;
  const words = search.value.toLowerCase().split(/\s+/);
  const severitiesOff = all("[name=severity]:not(:checked)").map((box) => box.value);
  const showNoise = Boolean(noise?.checked);
  document.body.classList.toggle("show-noise", showNoise);
  for (const { element, text, releases } of items) {
    element.hidden =
      severitiesOff.includes(element.dataset.severity) ||
      (element.classList.contains("noise") && !showNoise) ||
      (Boolean(release?.value) && !releases.includes(release.value)) ||
      !words.every((word) => text.includes(word));
  }
  const sections = all("main > section");
  for (const section of sections) {
    section.hidden = !section.querySelector("[data-releases]:not([hidden])");
  }
  const isFiltered = search.value || release?.value || severitiesOff.length > 0;
  document.querySelector("#no-match").hidden =
    !isFiltered || sections.some((section) => !section.hidden);
}

// A link in a chain leads to a change, which may be folded or filtered out.
function reveal(id) {
  const change = document.getElementById(id);
  if (!change) return;
  if (change.hidden) {
    filters.reset();
    if (change.classList.contains("noise")) filters.elements.noise.checked = true;
    applyFilters();
  }
  change.open = true;
  change.scrollIntoView();
}

function addButton(parent, label, onClick) {
  const button = Object.assign(document.createElement("button"), { textContent: label });
  button.addEventListener("click", () => onClick(button));
  parent.append(button);
}

async function copy(block, button) {
  const code = block.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    getSelection().selectAllChildren(code); // Pages served over http have no clipboard.
  }
}

function toggleChanges(button) {
  const open = button.textContent === "Expand all";
  for (const change of all("details.change")) change.open = open;
  button.textContent = open ? "Collapse all" : "Expand all";
}

for (const block of all(".snippet")) addButton(block, "Copy", (button) => copy(block, button));
for (const heading of all("#changes > h2")) addButton(heading, "Expand all", toggleChanges);
for (const link of all("a.node")) link.addEventListener("click", () => reveal(link.hash.slice(1)));
for (const event of ["input", "change"]) filters.addEventListener(event, applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === filters.elements.search) return;
  event.preventDefault();
  filters.elements.search.focus();
});

filters.hidden = items.length === 0;
applyFilters();
reveal(location.hash.slice(1));
