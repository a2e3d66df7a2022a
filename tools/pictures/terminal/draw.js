// Draws `capture` (base64 of text with SGR sequences) on the page's canvas, cell by cell.
"use strict";

const cell = { width: 12, height: 24 };
const margin = 12;
const standard = { foreground: "#d7dae0", background: "#14161b" };
const palette = [
  "#14161b", "#e0484f", "#3fb950", "#d9a521", "#4184e4", "#bc6fd9", "#39b5c4", "#c5c9d1",
  "#6b7280", "#ff7b72", "#6fdd7f", "#ffe066", "#79b8ff", "#e2a8ff", "#7ee3ee", "#ffffff",
];
const pen = document.querySelector("canvas").getContext("2d");

function indexedColour(index) {
  if (index < 16) {
    return palette[index];
  }
  if (index >= 232) {
    return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  }
  const steps = [36, 6, 1].map((weight) => Math.floor((index - 16) / weight) % 6);
  return `rgb(${steps.map((step) => (step === 0 ? 0 : 55 + 40 * step))})`;
}

function restyle(before, codes) {
  const switches = { 1: "bold", 4: "underlined", 7: "reversed" };
  let style = { ...before };
  while (codes.length > 0) {
    const code = codes.shift();
    const layer = Math.floor(code / 10) % 2 === 1 ? "foreground" : "background";
    if (code === 0) {
      style = { ...standard };
    } else if (code < 30) {
      style[switches[code === 22 ? 1 : code % 20]] = code < 20;
    } else if (code % 10 === 8) {
      const isDirect = codes.shift() === 2;
      style[layer] = isDirect ? `rgb(${codes.splice(0, 3)})` : indexedColour(codes.shift());
    } else if (code % 10 === 9) {
      style[layer] = standard[layer];
    } else {
      style[layer] = palette[(code % 10) + (code >= 90 ? 8 : 0)];
    }
  }
  return style;
}

// Terminals draw blocks and lines themselves, so that neighbours meet without a seam.
function drawShape(character, x, y) {
  const { width, height } = cell;
  const eighths = "▁▂▃▄▅▆▇█".indexOf(character) + 1;
  const corner = "╭╮╰╯".indexOf(character);
  if (eighths > 0) {
    pen.fillRect(x, y + height, width, (-height * eighths) / 8);
  } else if (character === "▀") {
    pen.fillRect(x, y, width, height / 2);
  } else if (character === "─") {
    pen.fillRect(x, y + height / 2 - 1, width, 2);
  } else if (character === "│") {
    pen.fillRect(x + width / 2 - 1, y, 2, height);
  } else if (corner >= 0) {
    const side = corner % 2 === 0 ? x + width : x;
    pen.beginPath();
    pen.moveTo(x + width / 2, corner < 2 ? y + height : y);
    pen.arcTo(x + width / 2, y + height / 2, side, y + height / 2, width / 2);
    pen.stroke();
  } else {
    return false;
  }
  return true;
}

function drawCell(character, style, x, y) {
  pen.fillStyle = style.reversed ? style.foreground : style.background;
  pen.fillRect(x, y, cell.width, cell.height);
  pen.fillStyle = pen.strokeStyle = style.reversed ? style.background : style.foreground;
  pen.font = `${style.bold ? "bold" : ""} 20px "DejaVu Sans Mono", monospace`;
  if (!drawShape(character, x, y)) {
    pen.fillText(`${character}\uFE0E`, x, y + 19, cell.width);
  }
  if (style.underlined) {
    pen.fillRect(x, y + cell.height - 2, cell.width, 1);
  }
}

function draw(text) {
  pen.canvas.width = window.outerWidth;
  pen.canvas.height = window.outerHeight;
  pen.lineWidth = 2;
  let style = standard;
  text.split("\n").forEach((line, row) => {
    let column = 0;
    for (const [piece, codes] of line.matchAll(/\x1b\[([\d;]*)m|./gu)) {
      if (codes !== undefined) {
        style = restyle(style, codes.split(";").map(Number));
      } else {
        drawCell(piece, style, margin + column++ * cell.width, margin + row * cell.height);
      }
    }
  });
}

draw(new TextDecoder().decode(Uint8Array.from(atob(capture), (byte) => byte.charCodeAt(0))));
