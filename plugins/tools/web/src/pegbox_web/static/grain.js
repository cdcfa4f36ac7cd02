// The grain of the page's lid, box and buttons. It is see-through, and so serves every kind of wood.

const SIZE = 640;

/** Smooth noise from 0 to 1 that repeats at the edges, with so many bumps across and down. */
function noise(across, down, seed) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const bumps = Float32Array.from({ length: across * down }, random);
  const at = (column, row) => bumps[(row % down) * across + (column % across)];
  const mix = (from, to, part) => from + (to - from) * part * part * (3 - 2 * part);
  return (x, y) => {
    const column = Math.floor((x *= across));
    const row = Math.floor((y *= down));
    const above = mix(at(column, row), at(column + 1, row), x - column);
    const below = mix(at(column, row + 1), at(column + 1, row + 1), x - column);
    return mix(above, below, y - row);
  };
}

export function layGrain() {
  const [sway, ripple] = [noise(2, 4, 91171), noise(5, 14, 53623)];
  const [bands, fibres, pores] = [noise(2, 13, 77191), noise(5, 230, 12347), noise(48, 400, 8761)];
  const picture = new ImageData(SIZE, SIZE);
  for (let pixel = 0; pixel < SIZE * SIZE; pixel++) {
    const x = (pixel % SIZE) / SIZE;
    const y = Math.floor(pixel / SIZE) / SIZE;
    const bent = y + 0.075 * sway(x, y) + 0.012 * ripple(x, y);
    const ring = (bent * 34 + 2.2 * bands(x, bent)) % 1;
    const latewood = ring < 0.85 ? (ring / 0.85) ** 3 : (1 - ring) / 0.15;
    const depth = 26 * latewood + 24 * bands(x, bent) + 24 * fibres(x, bent) + 15 * pores(x, bent);
    picture.data[4 * pixel] = 84;
    picture.data[4 * pixel + 1] = 36;
    picture.data[4 * pixel + 3] = depth - 10;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  canvas.getContext("2d").putImageData(picture, 0, 0);
  canvas.toBlob((file) => document.documentElement.style.setProperty("--grain", `url(${URL.createObjectURL(file)})`));
}
