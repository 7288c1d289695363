/** Swaps the rows and columns of a square of 32 by 32 bits, in place, by swapping ever smaller blocks. */
export function transpose(square: Int32Array): void {
  for (let size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
    for (let row = 0; row < 32; row = (row + size + 1) & ~size) {
      const difference = ((square[row] >>> size) ^ square[row + size]) & mask;
      square[row] ^= difference << size;
      square[row + size] ^= difference;
    }
  }
}
