"use strict";

const find = (selector) => document.querySelector(selector);
const log = find("#log");
const input = find("input");
const sender = crypto.getRandomValues(new Uint32Array(4)).join("-");
const percent = (share) => `${Math.round(share * 100)}%`;

// Messages go one at a time, so that each is read after the reply to the one before.
let queue = Promise.resolve();

// Text only ever becomes text nodes, so markup in a message is never parsed.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function bubble(className, text) {
  return element("div", className, Object.assign(element("p", "", text), { dir: "auto" }));
}

function labelled(node, label) {
  node.dataset.label = label;
  return node;
}

function send(text, shown = text) {
  const message = bubble("user waiting", shown);
  log.append(message);
  log.scrollTop = log.scrollHeight;
  queue = queue
    .then(() => post(text))
    .then((turn) => showTurn(message, turn))
    .catch((error) => message.after(element("div", "event error", error.message)))
    .finally(() => {
      message.classList.remove("waiting");
      log.scrollTop = log.scrollHeight;
    });
}

async function post(text) {
  const request = { method: "POST", body: JSON.stringify({ sender, text }) };
  const response = await fetch("/webhooks/chat/message", request).catch(() => {
    throw new Error("The bot does not answer. Is it still running?");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.error ?? "The bot failed. Its terminal says why.");
  return body;
}

function showTurn(message, { emotion, triggers, replies, moods, paused }) {
  if (emotion) {
    const streak = emotion.streak > 1 ? ` · ${emotion.streak} in a row` : "";
    const words = `${emotion.label} ${percent(emotion.confidence)}${streak}`;
    labelled(message, emotion.label).append(element("small", "emotion", words));
    showScores(emotion.scores);
  }
  const lines = [
    ...triggers.map(({ condition, action }) =>
      element("div", "event trigger", `Trigger fired: ${condition} → ${action}`)),
    ...replies.map(reply),
  ];
  if (paused) lines.push(element("div", "event paused", "The bot has paused for a person."));
  message.after(...lines);
  drawMoods(moods);
}

function reply({ text, buttons }) {
  const node = bubble("bot", text ?? "(not text)");
  for (const { title, payload } of buttons ?? []) {
    const onclick = () => send(payload, title);
    node.append(Object.assign(element("button", "", title), { onclick }));
  }
  return node;
}

function showScores(scores) {
  find("#scores").replaceChildren(...Object.entries(scores).flatMap(([label, score]) => {
    const bar = labelled(element("i", ""), label);
    bar.style.width = percent(score);
    return [element("dt", "", label), element("dd", "bar", bar), element("dd", "", percent(score))];
  }));
  find("#reading").hidden = false;
}

function drawMoods(moods) {
  const step = 264 / Math.max(moods.length, 6);
  const points = moods.map(({ mood }, index) => [28 + step * (index + 1), 55 - 45 * mood]);
  find("#line").setAttribute("points", [[28, 55], ...points].join(" "));
  find("#dots").replaceChildren(...points.map(([cx, cy], index) => {
    const dot = document.createElementNS(find("svg").namespaceURI, "circle");
    const r = Math.min(4.5, step / 2);
    for (const [name, value] of Object.entries({ cx, cy, r })) dot.setAttribute(name, value);
    return labelled(dot, moods[index].label);
  }));
  find("#mood").value = (moods.at(-1)?.mood ?? 0).toFixed(2);
  if (!moods.length) find("#reading").hidden = true;
}

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) send(input.value.trim());
  input.value = "";
});
for (const idea of find("#ideas").children) idea.onclick = () => send(idea.textContent);
find("#restart").onclick = () => location.reload();
