const FALLBACK_HUE = 258;
const BINS = 24;
const MIN_CHROMA = 0.06;

/** A vivid colour of the hue that prevails in these pixels (blue, green, red, unused), or violet where they are grey. */
export function colourFrom(pixels: Buffer): string {
  const weights = Array<number>(BINS).fill(0);
  for (let at = 0; at + 3 < pixels.length; at += 4) {
    const [b = 0, g = 0, r = 0] = pixels.subarray(at, at + 3);
    const chroma = (Math.max(r, g, b) - Math.min(r, g, b)) / 255;
    const angle = Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) / (2 * Math.PI);
    const bin = (Math.round(angle * BINS) + BINS) % BINS;
    if (chroma >= MIN_CHROMA) weights[bin] = (weights[bin] ?? 0) + chroma;
  }
  const most = Math.max(...weights);
  const hue = most ? (weights.indexOf(most) * 360) / BINS : FALLBACK_HUE;
  // Yellows, greens and cyans must be darker to carry white text.
  const lightness = hue >= 30 && hue <= 200 ? 0.34 : 0.52;
  const channel = (phase: number) => {
    const k = (phase + hue / 30) % 12;
    const value = lightness - 0.85 * Math.min(lightness, 1 - lightness) * Math.max(-1, Math.min(k - 3, 9 - k, 1));
    return Math.round(255 * value)
      .toString(16)
      .padStart(2, '0');
  };
  return `#${channel(0)}${channel(8)}${channel(4)}`;
}
