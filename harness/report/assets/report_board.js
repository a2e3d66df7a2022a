// The parts and the terminal screen as they were at the cursor.

const ansiColours = [
  "#1b1f24", "#f85149", "#3fb950", "#e3b341", "#4493f8", "#bc8cff", "#39c5cf", "#d0d7de",
  "#6e7681", "#ff7b72", "#56d364", "#f2e35c", "#79c0ff", "#d2a8ff", "#56d4dd", "#ffffff",
];

// An eye bridges gaps shorter than this many milliseconds, as the LED checks do.
const persistence = 20;

// From 0 to 1.
function brightnessAt(items, time) {
  const index = indexAt(items, time);
  const item = items[index];
  const next = items[index + 1];
  if (!item) {
    return 0;
  }
  // A run may end between two pulses of a dimmed LED.
  const flickers = item.pulses > 1 || item.end - item.at < persistence;
  const isBridged = (next || flickers) && (next?.at ?? time) - item.end < persistence;
  return time <= item.end || isBridged ? item.duty ?? 1 : 0;
}

function paintPicture(canvas, encoded) {
  const { width, height, runs } = decodePicture(encoded);
  Object.assign(canvas, { width, height });
  const image = new ImageData(width, height);
  let offset = 0;
  for (const { length, colour } of runs) {
    const pixel = [colour >> 16, (colour >> 8) & 255, colour & 255, 255];
    for (let count = length; count > 0 && offset < image.data.length; count -= 1) {
      image.data.set(pixel, offset);
      offset += pixel.length;
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  const magnification = clamp(Math.floor(256 / Math.max(width, height)), 1, 16);
  canvas.style.width = `${width * magnification + 6}px`;
}

function readingFace(describe) {
  return (lane) => {
    const node = element("span", { class: "reading" });
    return [node, (time) => (node.textContent = describe(itemAt(lane.items, time)))];
  };
}

// For each kind of lane: its element, and a function that shows a time and returns it in words.
const partFaces = {
  led(lane) {
    const node = element("span", { class: "lamp" });
    node.style.setProperty("--colour", ledColour(lane));
    return [node, (time) => {
      const brightness = brightnessAt(lane.items, time);
      node.style.setProperty("--light", `${brightness > 0 ? 25 + 75 * brightness : 0}%`);
      return brightness > 0 ? "on" : "off";
    }];
  },
  button(lane) {
    const node = element("span", { class: "key" });
    return [node, (time) =>
      (node.classList.toggle("down", brightnessAt(lane.items, time) > 0) ? "down" : "up")];
  },
  buzzer: readingFace((tone) => (tone?.hz ? `♪ ${formatHertz(tone.hz)}` : "silent")),
  analog: readingFace((level) => `${level?.volts ?? 0} V`),
  pin: readingFace((span) => {
    if (span?.pulses) {
      return describePulses(span);
    }
    return span ? "high" : "low";
  }),
  text(lane) {
    const node = element("pre", { class: "display" });
    return [node, (time) => (node.textContent = itemAt(lane.items, time)?.text || " ")];
  },
  picture(lane) {
    const node = element("canvas", { class: "picture", width: 16, height: 16 });
    let shown = null;
    if (lane.items.length > 0) {
      paintPicture(node, lane.items[0].picture);
    }
    return [node, (time) => {
      const item = itemAt(lane.items, time);
      if (item && item !== shown) {
        paintPicture(node, item.picture);
      } else if (!item) {
        node.getContext("2d").clearRect(0, 0, node.width, node.height);
      }
      shown = item;
      return item ? describePicture(item.picture) : "dark";
    }];
  },
};

function screenRun(run) {
  const colour = (value) => ansiColours[value] ?? value;
  const node = element("span", {}, run.text);
  const pair =
    [colour(run.fg) ?? "var(--screen-text)", colour(run.bg) ?? "var(--screen-background)"];
  const [ink, paper] = run.reverse ? pair.reverse() : pair;
  // A font's blocks leave seams between cells, so they are painted instead.
  const halves = { "▀": [ink, paper], "▄": [paper, ink], "█": [ink, ink] }[run.text[0]];
  // A fixed width keeps the columns straight when a symbol comes from another font.
  node.style.width = `${run.columns}ch`;
  node.style.color = halves ? "transparent" : ink;
  node.style.background = halves ? `linear-gradient(${halves[0]} 50%, ${halves[1]} 50%)` : paper;
  node.style.fontWeight = run.bold ? "bold" : "";
  node.style.textDecoration = run.underline ? "underline" : "";
  return node;
}

class BoardView {
  show(timeline) {
    this.timeline = timeline;
    byId("board").hidden = !timeline;
    if (!timeline) {
      return;
    }
    this.parts = timeline.lanes.filter((lane) => partFaces[lane.kind]).map((lane, index, lanes) => {
      const [face, update] = partFaces[lane.kind](lane);
      const node = element("div", { class: "part", role: "img" }, face, lane.name);
      node.classList.toggle("first-of-kind", lane.kind !== lanes[index - 1]?.kind);
      return { node, update, title: `${laneKinds[lane.kind].title} ${lane.name}`.trim() };
    });
    byId("parts").replaceChildren(...this.parts.map((part) => part.node));
    byId("screen").hidden = timeline.screen.frames.length === 0;
    this.frame = null;
  }

  setTime(time) {
    for (const { node, update, title } of this.parts) {
      node.setAttribute("aria-label", `${title}: ${update(time)}`);
    }
    const { frames, rows, height } = this.timeline.screen;
    const frame = latestAt(frames, time);
    if (frame !== this.frame) {
      this.frame = frame;
      byId("screen").replaceChildren(...Array.from({ length: height }, (_, row) =>
        element("div", {}, ...(rows[frame?.rows[row]] ?? []).map(screenRun))));
    }
  }
}
