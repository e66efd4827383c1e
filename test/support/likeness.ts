import { PNG } from 'pngjs';

/** Of 255, in any of red, green and blue. A faint shadow is further from its ground than this. */
const SAME_COLOUR = 16;
const AROUND = [0, -1, 1].flatMap((down) => [0, -1, 1].map((across) => [across, down]));

/** The share of a picture's pixels whose colour the other has nowhere near the same place. */
function shareMissing(picture, other) {
  const [red, green, blue] = [0, 1, 2];
  const within = (at, size) => Math.min(Math.max(Math.floor(at), 0), size - 1);
  let missing = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const places = AROUND.map(([across, down]) => {
        const column = within(((x + 0.5) * other.width) / picture.width + across, other.width);
        const row = within(((y + 0.5) * other.height) / picture.height + down, other.height);
        return 4 * (row * other.width + column);
      });
      // An edge that has moved by part of a pixel is a blend of the colours on its two sides.
      const isBlend = (channel) => {
        const value = picture.data[4 * (y * picture.width + x) + channel];
        return (
          places.some((at) => other.data[at + channel] <= value + SAME_COLOUR) &&
          places.some((at) => other.data[at + channel] >= value - SAME_COLOUR)
        );
      };
      if (![red, green, blue].every(isBlend)) missing++;
    }
  }
  return missing / (picture.width * picture.height);
}

/**
 * How unlike two PNG screenshots are, from 0 to 1: the share of the picture that differs by more
 * than a shift of one pixel explains. One that is larger is compared in proportion.
 */
export function unlikeness(onePng, otherPng) {
  const [one, other] = [onePng, otherPng].map((png) => PNG.sync.read(png));
  return Math.max(shareMissing(one, other), shareMissing(other, one));
}
