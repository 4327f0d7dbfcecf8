// The eye inside a web page. It answers over a WebSocket, in CSS pixels of the viewport.
const { controls: selector } = document.currentScript.dataset;
let controls = [];
let pointer;
addEventListener('mousemove', ({ clientX, clientY }) => (pointer = { x: clientX, y: clientY }), true);

function describe(id) {
  const element = controls[id];
  // A slider's own box may take in its label, where a press does nothing.
  const track = element.shadowRoot?.querySelector('input[type=range]');
  const { x, y, width, height } = (track ?? element).getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  const usable = width >= 10 && height >= 6 && element.contains(hit) && !element.matches(':disabled');
  const showsValue = /select|combobox/i.test(`${element.tagName} ${element.className} ${element.role}`);
  return {
    id: String(id),
    kind: element.role ?? element.type ?? element.classList[0] ?? element.localName,
    words: showsValue ? '' : (element.summary ?? element.textContent).trim().split('\n')[0],
    box: usable ? { x, y, width, height } : null,
  };
}

function answer(question) {
  if (question === 'pointer') return { pointer, scale: devicePixelRatio };
  if (question !== 'list') return describe(question);
  controls = [...document.querySelectorAll(`#app :is(${selector})`)];
  return controls.map((_, id) => describe(id));
}

const socket = new WebSocket(`ws://${location.host}/`);
socket.onmessage = ({ data }) => socket.send(JSON.stringify(answer(data)));
